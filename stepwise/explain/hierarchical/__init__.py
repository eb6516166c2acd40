"""Narrating hierarchical clustering."""
