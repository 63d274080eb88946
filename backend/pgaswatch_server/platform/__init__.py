"""What every subject stands on: the database, the web, projects and who may do what."""
