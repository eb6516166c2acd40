"""Marking k-means."""
