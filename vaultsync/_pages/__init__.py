"""Turns one audience's vault into pages. Nothing here opens the disk."""
