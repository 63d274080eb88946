"""What keeps a server running: logs, metrics, backups, and the commands of its parts."""
