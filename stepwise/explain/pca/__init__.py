"""Narrating PCA."""
