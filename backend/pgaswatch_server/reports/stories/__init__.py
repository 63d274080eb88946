"""A scaling curve through its commits: where it moved, and how its growth changed."""
