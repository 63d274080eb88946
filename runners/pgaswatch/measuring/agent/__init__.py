"""Measures new commits and takes jobs, unattended. It only ever calls out to the server."""
