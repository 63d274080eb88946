"""Pure functions over numbers. Nothing here knows of the database or the web."""
