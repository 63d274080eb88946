"""Results for other programs, and whole projects for other servers."""
