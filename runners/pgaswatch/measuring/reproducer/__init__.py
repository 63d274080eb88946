"""A report and an archive with which others can see a slowdown without pgaswatch."""
