"""What a program's code and data are, apart from where they lie and which version they name."""
