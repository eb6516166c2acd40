"""Narrating k-means."""
