"""The runner's config file, and the work folder that it names."""
