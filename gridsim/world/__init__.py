"""Levels, edits to them, and the transition table that they compile to."""
