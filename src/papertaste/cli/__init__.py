"""The command line: parse the arguments, call `Workspace`, and print the result."""

from papertaste.cli.app import main

__all__ = ["main"]
