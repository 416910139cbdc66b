"""Dataview, DataviewJS, Bases and Meta Bind, evaluated over one audience's vault."""
