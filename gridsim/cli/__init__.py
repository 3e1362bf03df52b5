"""The command line."""

from gridsim.cli.app import main

__all__ = ["main"]
