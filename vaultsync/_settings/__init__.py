"""`vaultsync.toml`: what it may hold, and how it is read."""

from vaultsync._settings.load import SETTINGS_FILE, load_settings
from vaultsync._settings.model import Settings

__all__ = ["SETTINGS_FILE", "Settings", "load_settings"]
