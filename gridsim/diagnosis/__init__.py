"""Grading a run against the exact solution, and hints on why it is not learning."""
