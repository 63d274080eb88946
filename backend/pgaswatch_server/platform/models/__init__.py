"""The database tables, with a module for each subject."""
