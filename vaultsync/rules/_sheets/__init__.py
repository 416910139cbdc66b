"""Sheets, whatever the game: a stored state, a view of it, and actions that change it."""
