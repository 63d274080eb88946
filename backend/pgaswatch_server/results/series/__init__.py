"""One measurement followed over commits and scales."""
