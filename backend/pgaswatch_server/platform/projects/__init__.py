"""One runtime and its repository."""
