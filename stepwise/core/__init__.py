"""Exact numbers, the dataset, limits and errors: what every other layer shares."""
