"""What people decide about alerts and series. Every analysis respects it."""
