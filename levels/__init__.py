"""The built-in levels."""
