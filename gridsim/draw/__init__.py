"""Boards and charts, drawn onto any surface."""
