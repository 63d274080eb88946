"""`pgaswatch init` and `pgaswatch doctor`: writing a first config, and checking it."""
