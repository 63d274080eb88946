"""How often each machine raises a false alarm, and how small a change it can show."""
