"""Exam-style working for k-means, hierarchical clustering and PCA."""

__version__ = "0.1.0"
