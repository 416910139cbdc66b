"""Notes in, the rules' values out: tags, items and people, with a file and line for each broken rule."""

from vaultsync._catalog.catalog import Catalog

__all__ = ["Catalog"]
