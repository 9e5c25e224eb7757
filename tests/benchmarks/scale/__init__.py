"""Benchmarks of long runs, several workers and shards."""
