"""A run, its history and its timeline, and experiments of many runs."""
