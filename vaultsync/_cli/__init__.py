"""The command line. Commands import their stages when called, so `--help` and `roll` start fast."""

from vaultsync._cli.app import main

__all__ = ["main"]
