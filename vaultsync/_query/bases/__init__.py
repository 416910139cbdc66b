"""Obsidian's Bases."""
