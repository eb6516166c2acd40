import re

import pytest

import stepwise
from tests import commands

LEVELS = ["easy", "exam", "hard"]


def work(command, *more):
    return commands.result("", *command, *more)


def partition(result):
    pairs = list(zip(result["labels"], result["assignments"], strict=True))
    return {frozenset(label for label, c in pairs if c == cluster) for _, cluster in pairs}


def teaches(topic, question):
    """Whether the numbers show what the question says that they do."""
    asked = question["command"]
    if "Standardising" in question["lesson"]:
        scaled, raw = work(asked), work([word for word in asked if word != "--standardise"])
        if topic == "pca":
            return raw["pve"][0] - scaled["pve"][0] > 0.15
        return partition(scaled) != partition(raw)
    if topic == "kmeans":
        first, second = (work(asked, "--passes", passes) for passes in (1, 2))
        return first["assignments"] != second["assignments"]
    if topic == "hierarchical":
        both = work(asked, "--linkage", "single,complete")["linkages"]
        return partition(both["single"]) != partition(both["complete"])
    return all(value == int(value) for value in work(asked)["eigenvalues"])


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("topic", ["kmeans", "hierarchical", "pca"])
def test_each_question_is_tidy_untied_instructive_and_answered(topic, level):
    for seed in range(LEVELS.index(level), 201, 3):
        paper = stepwise.practice(topic, level=level, seed=seed, solution=True)
        (question,) = paper.questions
        data = question["command"][2]
        assert all(len(number) <= 4 for number in re.findall(r"[\d.]+", data))
        assert "." not in data
        if topic == "kmeans":
            centres = [value for centre in work(question["command"])["centres"] for value in centre]
            assert all(abs(60 * value - round(60 * value)) < 1e-9 for value in centres)
        assert not re.search(r"\btie[sd]?\b|\bempty\b", str(paper), re.IGNORECASE)
        assert teaches(topic, question)
        assert question["parts"][-1]["points"]
        claims = {}
        for part in question["parts"][:-1]:
            claims.setdefault(tuple(part["command"]), {}).update(part["answers"])
        for command, answers in claims.items():
            marked = work(command, *(f"--check={name}={text}" for name, text in answers.items()))
            assert {each["verdict"] for each in marked["check"]} == {"right"}


def test_a_seed_repeats_a_question_and_is_printed():
    fresh = commands.stepwise("practice hierarchical").out
    seed = re.search(r"seed (\d+)", fresh)[1]
    assert commands.stepwise("practice hierarchical --seed", seed).out == fresh
    assert "Mark scheme" not in fresh


def test_a_paper_varies_in_shape():
    starts = {q["command"][3] for q in stepwise.practice("kmeans", seed=0, count=12).questions}
    assert starts == {"--centres", "--centres-at", "--partition"}
    given = {
        "--matrix" in q["command"] for q in stepwise.practice("pca", seed=0, count=12).questions
    }
    assert given == {True, False}


@pytest.mark.parametrize("format", ["plain", "rich", "markdown", "latex", "html", "json"])
def test_every_format(format):
    outcome = commands.stepwise("practice pca --seed 4 --level easy --solution --format", format)
    assert outcome.status == 0
    assert "weighted sum of the variables" in outcome.prose
