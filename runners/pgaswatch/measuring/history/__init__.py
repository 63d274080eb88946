"""What can be measured, in order: a git repository's commits, or installed releases."""
