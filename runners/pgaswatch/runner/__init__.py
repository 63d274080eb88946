"""`pgaswatch run`: from revisions of a runtime to runs on the server."""
