"""The one error that users see."""


class InputError(ValueError):
    """The data or the options can't be used. The message names the cause and the fix."""
