"""Builds the app that needs no Python. See docs/app.md."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
