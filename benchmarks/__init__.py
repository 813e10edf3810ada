"""Benchmarks. Each prints ratios measured within one run: see docs/benchmarks.md."""
