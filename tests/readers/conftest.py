import pytest

from stepwise.core.errors import InputError
from stepwise.readers import Reading, read


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Read text or bytes as a file, and anything else as it is."""
    path = tmp_path_factory.mktemp("readers") / "data.csv"

    def load(source, **options):
        if isinstance(source, str | bytes):
            path.write_bytes(source.encode() if isinstance(source, str) else source)
            source = path
        return read(source, Reading(**options))

    return load


@pytest.fixture(scope="session")
def refusal(load):
    """The message with which a source is refused."""

    def refusal(source, **options):
        with pytest.raises(InputError) as caught:
            load(source, **options)
        return str(caught.value)

    return refusal


@pytest.fixture(scope="session")
def shown():
    """The exact values, written as `1 2; 3/2 4`."""

    def shown(data):
        rows = (data.values.row(row) for row in range(len(data.labels)))
        return "; ".join(" ".join(map(str, row)) for row in rows)

    return shown
