"""The commit graph, and the order that it gives each branch."""
