"""Numbers, updates and hints, in words."""
