"""What a player may see. Secrets are cut from the source here, once, before any page is made."""
