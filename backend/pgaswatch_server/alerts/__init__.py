"""From changes to alerts, their triage, and the messages about them."""
