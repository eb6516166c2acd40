import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import stepwise
from tests import commands

POLICIES = commands.ROOT / "fixtures" / "policyholders.csv"


@pytest.mark.parametrize(
    "data",
    [
        [0.1, 0.2, 0.3],
        np.array([0.1, 0.2, 0.3]),
        np.array([[0.1], [0.2], [0.3]], dtype=np.float32),
        [Fraction(n, 10) for n in (1, 2, 3)],
        pd.DataFrame({"x": [0.1, 0.2, 0.3]}),
    ],
)
def test_a_float_is_the_decimal_that_it_prints_as(data):
    result = stepwise.kmeans(data, centres=[0.1, 0.3])
    assert result.steps[0].tied == [2]
    assert result.wcss == 0.005


def test_it_prints_and_records_what_the_command_does():
    result = stepwise.hclust(POLICIES, linkage=["ward"], k=3, standardize=True, decimals=2)
    line = "hclust fixtures/policyholders.csv --linkage ward --k 3 --standardise --decimals 2"
    assert f"{result}\n" == commands.stepwise(line).out
    assert result.record() == json.loads(commands.stepwise(line, "--format", "json").out)


def test_a_frame_keeps_its_names():
    result = stepwise.pca(pd.read_csv(POLICIES, index_col="policy"), columns=["age", "claims"])
    assert (result.labels[0], result.columns) == ("P1", ["age", "claims"])


def test_steps_follow_the_detail():
    def steps(detail):
        return stepwise.hierarchical([0, 2, 7], "average", detail=detail).record()["steps"]

    assert steps("full")[0] == {
        **steps("brief")[0],
        "members": [[1], [2]],
        "distances": {"3": 6},
    }
    assert steps("brief")[1] == {
        "number": 2,
        "clusters": [1, 3],
        "height": 6,
        "size": 3,
        "tied": False,
    }
    assert steps("answer") == []


def test_a_notebook_gets_a_fragment_of_html():
    html = stepwise.standardise([1, 2, 6])._repr_html_()
    assert "<math" in html
    assert "<html" not in html


def test_saving(tmp_path):
    result = stepwise.elbow([1, 2, 6, 7, 15], max_k=3)
    result.save(tmp_path / "notes.txt")
    result.plot(tmp_path / "elbow.png")
    assert (tmp_path / "notes.txt").read_text(encoding="utf-8") == result.text()
    assert (tmp_path / "elbow.png").read_bytes().startswith(b"\x89PNG")


def test_mistakes_in_a_call():
    with pytest.raises(TypeError, match="clusters"):
        stepwise.kmeans([1, 2], clusters=2)
    with pytest.raises(stepwise.InputError, match="whole number"):
        stepwise.kmeans([1, 2], k=1.5)
    with pytest.raises(ValueError, match="euclidean or manhattan"):
        stepwise.kmeans([1, 2], k=1, metric="cosine")


@pytest.mark.parametrize("days", [["20240102", "20241130"], ["01.02", "15.03"]])
def test_dates_that_look_like_numbers_are_left_out_under_their_heading(days, tmp_path):
    path = tmp_path / "claims.csv"
    path.write_text(f"paid,claim_date,update\n5,{days[0]},{days[0]}\n9,{days[1]},{days[1]}\n")
    result = stepwise.standardise(path)
    assert result.columns == ["paid", "update"]
    assert "claim_date" in str(result)
