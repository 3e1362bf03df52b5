"""Exact values, from the same transition table that the agent samples."""
