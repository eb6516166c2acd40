"""Help that opens with examples, and lists options in groups."""

import inspect
from collections.abc import Callable
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


Option = tuple[str, dict[str, Any]]  # its names, and click's settings for it


def group(title: str, *options: Option) -> Callable[[F], F]:
    """A decorator that adds options under one heading."""

    def decorate(function: F) -> F:
        vars(function).setdefault("groups", []).insert(0, (title, options))
        return function

    return decorate


def option(names: str, metavar: str, help: str, **settings: Any) -> Option:
    """With no metavar it is a switch, and with a|b it is a choice."""
    if not metavar:
        return names, {"is_flag": True, "help": help, **settings}
    if "|" in metavar:
        settings["type"] = click.Choice(metavar.split("|"), case_sensitive=False)
        if len(metavar) > 20:
            metavar, help = "NAME", f"{metavar.replace('|', ', ')}. {help}"
    elif metavar == "N":
        settings["type"] = int
    return names, {"metavar": metavar, "help": help, **settings}


class Command(click.Command):
    """Its docstring is a summary, a blank line and then examples."""

    @cached_property
    def groups(self) -> dict[str, list[click.Option]]:
        """Made on first use, so that a run pays for the options of one command only."""
        return {
            title: [click.Option(names.split(), **settings) for names, settings in options]
            for title, options in getattr(self.callback, "groups", ())
        }

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*chain(*self.groups.values()), *super().get_params(ctx)]

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        summary, _, examples = inspect.cleandoc(self.help or "").partition("\n\n")
        formatter.write_text(summary)
        with formatter.section("Examples"):
            formatter.write("".join(f"  {line}\n" for line in examples.splitlines()))
        formatter.write_paragraph()
        self.format_usage(ctx, formatter)
        for title, options in self.groups.items():
            records = filter(None, (option.get_help_record(ctx) for option in options))
            with formatter.section(title):
                formatter.write_dl([(name.ljust(22), text) for name, text in records], col_max=22)
        if isinstance(self, click.Group):
            self.format_commands(ctx, formatter)
        self.format_epilog(ctx, formatter)


class Group(Command, click.Group):
    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return super().get_command(ctx, {"hclust": "hierarchical"}.get(cmd_name, cmd_name))
