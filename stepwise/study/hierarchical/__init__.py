"""Marking hierarchical clustering."""
