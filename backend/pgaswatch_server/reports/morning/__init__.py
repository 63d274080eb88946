"""What has happened to a project's alerts since someone last looked."""
