"""The `cricket-engine` command."""

from cricket_engine.cli.app import main

__all__ = ["main"]
