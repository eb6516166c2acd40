"""Each row of the table in docs/conventions.md, checked by running the four programs."""

import numpy as np
import pytest
from pytest import approx
from scipy import linalg, stats
from scipy.cluster.hierarchy import linkage
from scipy.cluster.vq import kmeans2
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import stepwise
from tests.peers import rscript

FIVE = np.array([[1.0], [2], [6], [7], [10]])
PLANE = np.array([[0, 0], [2, 0], [1, 1.8], [9, 7], [4, 8.5]])


def column(*values):
    return np.array(values, dtype=float)[:, None]


def in_r(x, *codes):
    return rscript.run(*(f"x <- {rscript.matrix(x)}\n{code}" for code in codes))


def lloyd(*centres):
    return f'kmeans(x, {rscript.matrix(column(*centres))}, 100, algorithm = "Lloyd")'


def sklearn_heights(x, **options):
    return AgglomerativeClustering(compute_distances=True, **options).fit(x).distances_


def test_default_linkage():
    def ours(name=None):
        return approx(stepwise.hierarchical(PLANE, name).heights)

    assert in_r(PLANE, "hclust(dist(x))$height")[0].values[0] == ours("complete")
    assert stepwise.hierarchical(PLANE).heights == ours("complete")
    assert linkage(PLANE)[:, 2] == ours("single")
    assert sklearn_heights(PLANE) ** 2 / 2 == ours("ward")


def test_tied_merges():
    ends = column(0, 10, 11, 1)
    assert stepwise.hierarchical(ends).merges[:2] == [[1, 4], [2, 3]]
    assert stepwise.hierarchical(ends, ties="last").merges[:2] == [[2, 3], [1, 4]]

    x = np.array([[1, 1], [3, 3], [1, 2], [2, 2], [0, 1]])
    ours = approx(stepwise.hierarchical(x).heights)
    assert linkage(x, "complete")[:, 2] != ours
    assert sklearn_heights(x, linkage="complete") != ours

    x = np.array([[3, 1], [0, 1], [1, 3], [1, 0], [1, 2]])
    (cuts,) = in_r(x, 'cutree(hclust(dist(x), "single"), 1:5)')[0].values
    ours = [stepwise.hierarchical(x, "single", k=k).assignments for k in range(1, 6)]
    assert cuts.T.tolist() != ours


def test_ward_heights():
    x = column(0, 2, 10)
    rises, roots = [2, 54], approx(np.sqrt([4, 108]))
    assert stepwise.hierarchical(x, "ward").heights == rises
    assert stepwise.hierarchical(x, "ward", ward_height="total").heights == [2, 56]
    assert stepwise.hierarchical(x, "ward", ward_height="root").heights == roots
    code = 'hclust(dist(x), "ward.D2")$height; hclust(dist(x)^2, "ward.D")$height'
    d2, on_squares = in_r(x, code)[0].values
    assert d2 == roots
    assert on_squares / 2 == approx(rises)
    assert linkage(x, "ward")[:, 2] == roots
    assert sklearn_heights(x, linkage="ward") == roots


def test_centroid_heights():
    ours = np.array(stepwise.hierarchical(PLANE, "centroid").heights)
    assert ours[:2] == approx([2, 1.8])
    code = 'hclust(dist(x)^2, "centroid")$height; hclust(dist(x), "centroid")$height'
    squared, unsquared = in_r(PLANE, code)[0].values
    assert squared == approx(ours**2)
    assert unsquared != approx(ours)
    assert linkage(PLANE, "centroid")[:, 2] == approx(ours)
    with pytest.raises(ValueError, match="linkage"):
        sklearn_heights(PLANE, linkage="centroid")


def test_default_kmeans_algorithm():
    x, start = column(0, 4, 7), column(2, 7)
    assert stepwise.kmeans(x, centres=start).assignments == [1, 1, 2]
    default, by_lloyd = in_r(x, f"kmeans(x, c(2, 7))$cluster; {lloyd(2, 7)}$cluster")[0].values
    assert default.tolist() == [1, 2, 2]
    assert by_lloyd.tolist() == [1, 1, 2]
    assert kmeans2(x, start)[1].tolist() == [0, 0, 1]
    assert KMeans(2, init=start).fit(x).labels_.tolist() == [0, 0, 1]


@pytest.mark.parametrize("centres", [(0, 4), (4, 0)])
def test_a_row_between_two_centres(centres):
    x, start = column(0, 2, 4), column(*centres)
    assert stepwise.kmeans(x, centres=start).assignments[1] == 1
    assert in_r(x, lloyd(*centres) + "$cluster")[0].values[0][1] == 1
    assert kmeans2(x, start)[1][1] == 0
    assert KMeans(2, init=start).fit(x).labels_[1] == 0


def test_counting_passes():
    assert stepwise.kmeans(FIVE, centres=[1, 2]).passes == 3
    assert in_r(FIVE, lloyd(1, 2) + "$iter")[0].values[0] == 3
    assert KMeans(2, init=column(1, 2)).fit(FIVE).n_iter_ == 3

    slow, start = column(*range(400)) ** 1.5, column(0, 1, 3, 5, 8)
    assert KMeans(5, init=start).fit(slow).n_iter_ < stepwise.kmeans(slow, centres=start).passes
    after_ten = stepwise.kmeans(slow, centres=start, passes=10)
    assert not after_ten.converged
    assert kmeans2(slow, start)[0] == approx(np.array(after_ten.centres))
    code = f'kmeans(x, {rscript.matrix(start)}, algorithm = "Lloyd")$centers'
    assert in_r(slow, code)[0].values[0] == approx(np.array(after_ten.centres))


def test_empty_clusters():
    start = column(1, 10, 100)
    assert stepwise.kmeans(FIVE, centres=start).centres[2] == [100]
    default, by_lloyd = in_r(FIVE, "kmeans(x, c(1, 10, 100))", lloyd(1, 10, 100) + "$centers")
    assert "empty cluster" in default.error
    assert np.isnan(by_lloyd.values[0][2]) and by_lloyd.warnings
    with pytest.warns(UserWarning, match="empty"):
        assert kmeans2(FIVE, start)[0][2] == 100
    # 6 is the row that is farthest from its centre.
    assert KMeans(3, init=start, max_iter=1).fit(FIVE).cluster_centers_[2] == approx(6)


def test_divisor_of_z_scores():
    sample, population = (
        approx((PLANE - PLANE.mean(axis=0)) / PLANE.std(axis=0, ddof=less)) for less in (1, 0)
    )
    assert np.array(stepwise.standardise(PLANE).z) == sample
    assert np.array(stepwise.standardise(PLANE, divisor="n").z) == population
    assert in_r(PLANE, "scale(x)")[0].values[0] == sample
    assert stats.zscore(PLANE) == population
    assert StandardScaler().fit_transform(PLANE) == population


def test_divisor_of_eigenvalues():
    sample = np.linalg.eigvalsh(np.cov(PLANE.T, ddof=1))[::-1]
    assert stepwise.pca(PLANE).eigenvalues == approx(sample)
    assert stepwise.pca(PLANE, divisor="n").eigenvalues == approx(sample * 4 / 5)
    prcomp, princomp = in_r(PLANE, "prcomp(x)$sdev^2; princomp(x)$sdev^2")[0].values
    assert prcomp == approx(sample)
    assert princomp == approx(sample * 4 / 5)
    assert PCA().fit(PLANE).explained_variance_ == approx(sample)


def test_signs():
    def leading_signs(components):
        return {np.sign(max(component, key=abs)) for component in components}

    x = np.random.default_rng(0).normal(size=(30, 12)).round(4)
    assert leading_signs(stepwise.pca(x).loadings) == {1}
    assert leading_signs(PCA().fit(x).components_) == {1}
    prcomp, eigen = in_r(x, "prcomp(x)$rotation; eigen(cov(x))$vectors")[0].values
    for columns in (prcomp, eigen, linalg.eigh(np.cov(x.T))[1]):
        assert leading_signs(columns.T) == {1, -1}
