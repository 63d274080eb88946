"""What a person should look at, and their triage of it."""
