"""Benchmarks, run apart from the test suite. docs/benchmarks.md has their method."""
