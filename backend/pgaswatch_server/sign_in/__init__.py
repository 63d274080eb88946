"""Signs a browser in, by token or through OpenID Connect."""
