"""From a fresh login to a config that works."""
