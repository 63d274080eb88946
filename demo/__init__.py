"""`make demo`: the whole product at work on a small, real runtime."""
