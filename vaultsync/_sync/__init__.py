"""Replaces Master scripts with plain Markdown. This is the only code that changes a GM's notes."""
