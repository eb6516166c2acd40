import time
from pathlib import Path

import numpy as np
import pytest

from stepwise.core import limits
from stepwise.readers import Typed


@pytest.mark.parametrize(
    "rows",
    [
        lambda n: "a,b\n" + "1,2\n" * n + ",\n" * 200,
        lambda n: " ".join("1" * n),
        lambda n: Typed(",".join("1" * n)),
        lambda n: np.ones((n, 2)),
        lambda n: {"a": [1] * n},
    ],
)
def test_the_limit_on_rows_is_exact(load, refusal, rows):
    assert len(load(rows(70), most_rows=70).labels) == 70
    assert "70 rows, the limit for splitting" in refusal(rows(71), most_rows=70, task="splitting")


def test_the_limit_on_variables_is_exact(load, refusal):
    def table(width):
        return "".join(f"{name}{',5' * width}\n" for name in "PQR")

    assert len(load(table(200)).columns) == 200
    assert "200 variables" in refusal(table(201))
    assert len(load(table(900), columns=("2", "901")).columns) == 2


def test_a_distance_matrix_may_be_wider(load):
    distances = abs(np.subtract.outer(range(300), range(300)))
    text = "\n".join(",".join(map(str, row)) for row in distances.tolist())
    assert (load(text, kinds=("distance",)).values.numerators == distances).all()


def test_the_limit_on_bytes(refusal, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10**6)
    assert "over 1 MB" in refusal(" " * (10**6 + 1))


def test_an_absurd_common_denominator(refusal):
    assert "common denominator" in refusal("\n".join(f"1/{n}" for n in range(2, 1000)))


@pytest.mark.parametrize("piece", ["1", "1,", "1 ", " ", "-", "|-", '"', "(", "a=", "1,11", "£"])
def test_a_long_run_of_anything_is_refused_quickly(refusal, piece):
    start = time.process_time()
    refusal(f"a\n1\n2\n{piece * 100_000}z\n3")
    refusal(Typed(f"1{piece * 100_000}z"))
    assert time.process_time() - start < 2


def test_the_manual_states_the_limits():
    page = (Path(__file__).parents[2] / "docs" / "data.md").read_text(encoding="utf-8")
    table = page.partition("## Limits")[2]
    stated = {name: value for name, value in vars(limits).items() if name.isupper()}
    stated |= {"FILE_BYTES": limits.FILE_BYTES // 10**6, "WIDTH": limits.WIDTH[1]}
    assert [name for name, value in stated.items() if f"{value:,}" not in table] == []
