"""Marking PCA."""
