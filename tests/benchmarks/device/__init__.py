"""The benchmark of the built-in device. docs/benchmarks.md gives the method."""
