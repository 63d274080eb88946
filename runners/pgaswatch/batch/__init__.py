"""Builds and launches the suite. A batch needs only its folder: no server, git or agent."""
