"""The files of a vault, its notes and their properties, and the links between them."""
