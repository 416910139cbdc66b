"""Publish an Obsidian game vault. The public Python API is `vaultsync.rules`; the rest is private."""
