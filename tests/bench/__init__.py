"""Benchmarks, run as `python -m tests.bench`. Nothing here is a test."""
