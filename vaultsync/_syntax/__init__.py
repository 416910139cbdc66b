"""Obsidian's Markdown, as markdown-it rules. Text goes in and a `Document` comes out."""

from vaultsync._syntax.depth import TooDeep
from vaultsync._syntax.parser import parse, parse_inline

__all__ = ["TooDeep", "parse", "parse_inline"]
