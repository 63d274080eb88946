"""`make demo` and `make demo-releases`."""
