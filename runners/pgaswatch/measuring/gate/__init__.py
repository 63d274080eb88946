"""The verdict for a CI job, and the forms in which CI systems show it."""
