import pytest

from tests.commands import result, stepwise

FIVE = "kmeans fixtures/five-points.csv --centres 1,10"
TREE = "hierarchical fixtures/distances.csv --linkage average --k 2"
PCA = 'pca --data "5,2;2,2" --matrix covariance --threshold 80'
REDUCED = 'kmeans --data "0,0;1,0;8,0;9,0" --components 1 --partition 1,1,2,2'


def check(command, claim):
    return result(command, "--check", claim)["check"][0]


@pytest.mark.parametrize(
    ("command", "claim"),
    [
        *((FIVE, f"wcss={text}") for text in ("9.2", "9.1667", "55/6", "55 / 6", "≈ 9.17")),
        (FIVE, "centers=c2 = 7.7, c1 = 3/2"),
        (FIVE, "clusters=6,7,10; 1,2"),
        (FIVE, "clusters=(1, 2) and (6.0, 7, 10)"),
        (FIVE, "clusters=b,b,a,a,a"),
        (FIVE, "pass1.distances=0,9,1,8"),
        (FIVE, "PASS2.stop=yes"),
        (FIVE, "centres=1.5, 7 2/3"),
        (FIVE, "clusters=C1={1,2}, C2={6,7,10}"),
        (FIVE, "clusters=Cluster 1: 1,2; Cluster 2: 6,7,10"),
        (TREE, "merge1.pair=A+B"),
        (TREE, "merge1.height=d(A, B) = 2"),
        ("hierarchical --data 1,2,4,20 --k 2", "clusters={1, 2, 4} and 20"),
        ("hierarchical --data 1,3,8", "distances=0; 2,0; 7,5,0"),
        ("pca --eigenvalues 9.32,0.68", "pve=0.93,0.07"),
        (PCA, "loadings=(2,1)/√5"),
        (PCA, "loadings=1/√5 (2, 1)"),
        (PCA, "pve=1/7,6/7"),
        (f"{REDUCED} --passes 0", "centres=4.0,-4.0"),
        ("kmeans --data 1000,1470,9000 --centres 1,9999", "centres=1200,9000"),
        ("kmeans --data 3,3,5,20 --centres 3,20", "clusters={20} {3,5,3}"),
        (TREE, "clusters=DC, BA"),
        (TREE, "merge3.pair=AB + CD"),
        (TREE, "heights=7.5,4,2"),
        ("hierarchical --data 1000,1001,1003,1007,1020", "merge3.pair=C2 and 1007"),
        ('hierarchical --data "0,0;2,3;9,9"', "merge1.height=sqrt(13)"),
        (PCA, "pc2.loadings=1/√5, −2/√5"),
        (PCA, "eigenvalues=1,6"),
        (PCA, "pve=85.7,14.3"),
        (PCA, "cumulative=6/7,1"),
        ('pca --data "1,2;2,5" --matrix covariance', "eigenvalues=3 + 2√2, 3-2√2"),
        ('pca --data "2,1,1;1,2,1;1,1,2" --matrix covariance', "pc2.loadings=0.707,-0.707,0"),
    ],
)
def test_right_in_any_ordinary_form(command, claim):
    assert stepwise(command, "--check", claim).prose.endswith(": right.")


@pytest.mark.parametrize(
    ("command", "claim"),
    [
        *((FIVE, f"wcss={text}") for text in ("9", "9.1", "9.19", "9.3", "46/5", "9.17%")),
        (FIVE, "centres=1.5,8"),
        (FIVE, "centres=1.5"),
        (FIVE, "passes=3"),
        (TREE, "merge1.distances=-1,-2"),
        ('pca --data "2,1;4,5;6,3;9,7" --standardise', "matrix=-1,-2,-3,-4"),
        (
            'kmeans --data "6,4;7,5;1,6;3,6;10,5;4,6;2,9" --centres-at 1,2 '
            "--standardise --divisor n",
            "wcss=11.9",
        ),
        ("kmeans --data 2010,2011,2030 --centres 2010,2030", "centres=2010.8,2030"),
        (TREE, "heights=2,4,7.6"),
        (TREE, "clusters=AC,BD"),
        ('pca --data "100,1;1,1" --matrix covariance', "loadings=1,0"),
        (PCA, "loadings=0.894,-0.447"),
    ],
)
def test_wrong(command, claim):
    assert stepwise(command, "--check", claim).status == 1


@pytest.mark.parametrize(
    ("command", "claim"),
    [
        (FIVE, "centres=1.5,7.66"),
        (FIVE, "wcss=9.168"),
        ("kmeans --data 1262,1270,9000 --centres 1,9999", "centres=1260,9000"),
        ('pca --data "15,4;12,21;20,10;7,5" --divisor n', "scores=-5.90,10.90,0.46,-5.46"),
        ('pca --data "2,1;4,5;6,3;8,7"', "scores=-4.26,0,0,4.26"),
    ],
)
def test_rounding_along_the_way_is_right_with_a_note(command, claim):
    outcome = stepwise(command, "--check", claim)
    assert outcome.status == 0
    assert "rounding along the way" in outcome.prose


@pytest.mark.parametrize(
    ("command", "claim"),
    [
        ("kmeans --data 1,3,5 --centres 1,5", "centres=1,4"),
        ("kmeans --data 0,5,5,10 --centres 0,10", "pass1.clusters={0,5} {5,10}"),
        ("hierarchical --data 1,4,7,10,30 --k 4", "clusters={1} {4,7} {10} {30}"),
    ],
)
def test_any_side_of_a_tie_is_right(command, claim):
    assert "right, with a tie broken another way" in stepwise(command, "--check", claim).prose


@pytest.mark.parametrize(
    ("command", "claim", "cause"),
    [
        (FIVE, "passes=1", "last-pass-not-counted"),
        (FIVE, "wcss=5.667", "unsquared"),
        (FIVE, "centres=1.5,7", "other-update"),
        ("hierarchical --data 1,3,8 --metric squared", "heights=2,7", "unsquared"),
        ("hierarchical --data 0,1,4,12 --linkage average", "heights=1,3.5,9.75", "other-linkage"),
        ("pca --eigenvalues 2.4,1,0.4,0.2 --threshold 85", "components=3", "exceeds-threshold"),
        ("pca --sdev 3,1", "pve=75%,25%", "sd-for-variance"),
    ],
)
def test_causes(command, claim, cause):
    assert check(command, claim)["causes"][0] == cause


def test_the_first_wrong_value_gets_its_arithmetic():
    outcome = stepwise(FIVE, "--check", "wcss=9.5", "--check", "pass1.centres=1.5,7.33")
    assert "The first slip: pass1.centres" in outcome.out
    assert "None of the classic mistakes" in outcome.out
    assert "c2 = (6 + 7 + 10)/3 = 23/3 ≈ 7.667" in outcome.out
    assert "Set-up" not in outcome.out


def test_a_cause_shows_the_step_that_differs():
    prose = stepwise(TREE, "--check", "heights=2,4,5").prose
    assert "single linkage" in prose
    assert "d(AB, C) = (6 + 5)/2 = 5.5" in prose


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("heights=1", "pass2.centres, passes, clusters"),
        ("pass9.centres=1,2", "pass1.distances"),
        ("wcss", "NAME=VALUE"),
        ("wcss=nine", "not a number"),
        ("wcss=", "empty"),
        ("clusters={1,2} {6,7}", "leaves out 10"),
        ("clusters={1,2} {6,7,11}", "no row"),
    ],
)
def test_a_claim_that_cannot_be_read_is_refused(claim, words):
    outcome = stepwise(FIVE, "--check", claim)
    assert outcome.status == 2
    assert words in outcome.err


def test_the_arithmetic_is_of_the_entry_that_is_wrong():
    assert "PC1(4)" in stepwise('pca --data "2,1;4,5;6,3;8,7" --check scores=4.24,0,0,-4.9').out


def test_a_cause_must_fit_the_values_that_were_right():
    line = "pca --eigenvalues 2.4,1,0.4,0.2 --threshold 90 --check components=4"
    assert result(line)["check"][0]["causes"] == ["sd-for-variance"]
    assert result(line, "--check", "cumulative=0.6,0.85")["check"][0]["causes"] == []


def test_rough_is_only_for_a_value_that_was_rounded_too_far():
    assert "too rough" in stepwise(PCA, "--check", "loadings=0.9,0.4").out
    assert "too rough" not in stepwise(FIVE, "--check", "centres=1.5,9").out
