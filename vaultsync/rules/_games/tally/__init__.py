"""Tag & Tally: tags ease or hinder a task's level, and grow through use."""

from vaultsync.rules._games.tally import people, sheet
from vaultsync.rules._games.tally.contest import CONTEST
from vaultsync.rules._games.tally.task import TASK
from vaultsync.rules._gear import GearRules
from vaultsync.rules._model import Game

GAME = Game(
    name="tally",
    title="Tag & Tally",
    rolls=(TASK, CONTEST),
    roles={"character": people.CHARACTER, "npc": people.NPC},
    sheets={"character": sheet.CHARACTER, "npc": sheet.NPC},
    gear=GearRules(people.item_stats, any_phrase_is_a_tag=True),
)
