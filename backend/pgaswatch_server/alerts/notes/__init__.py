"""What people record about a machine at a time, such as a firmware update."""
