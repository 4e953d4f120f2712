"""The `yahtzee-ui` command."""

from .command import main

__all__ = ["main"]
