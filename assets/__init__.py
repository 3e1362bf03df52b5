"""Fonts and icons."""
