"""The games. A new one is a package beside these, and one entry in the list below."""

from vaultsync.rules._dice import DICE
from vaultsync.rules._games.identity import IDENTITY
from vaultsync.rules._games.otherscape import OTHERSCAPE
from vaultsync.rules._games.storypath import STORYPATH
from vaultsync.rules._games.tags import TAGS
from vaultsync.rules._games.tally import TALLY
from vaultsync.rules._gear import GearRules

GAMES = {game.name: game for game in (TAGS, TALLY, IDENTITY, STORYPATH, OTHERSCAPE)}
ROLL_KINDS = {kind.name: kind for kind in (DICE, *(kind for game in GAMES.values() for kind in game.rolls))}


def gear_rules(game: str) -> GearRules:
    """With no game, only the checks common to all games apply."""
    return GAMES[game].gear if game else GearRules()
