"""The runner and the command line. Installed on clusters, so it never imports the backend."""
