"""One piece of Obsidian's syntax a file. `parser.RULES` lists them."""
