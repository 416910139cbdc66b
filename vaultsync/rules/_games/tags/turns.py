"""A round of conflict: each player rolls Intention, and the NPCs act in the middle."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from vaultsync.rules._games.tags.intention import QUARTERS, throw
from vaultsync.rules._inputs import Input
from vaultsync.rules._sheets.widgets import Button, Drawing, Press, SheetKind, Tag, adder, remover

_NPCS = "npcs"
_ORDER = ("success", "mixed", _NPCS, "minor-failure", "failure")
_LABELS = {outcome.name: outcome.label for outcome in QUARTERS}
_RATING = Input("rating", "Rating", "number", 0, minimum=-20, maximum=20)
_OUTCOME = Input("outcome", "Outcome", "choice", "mixed", choices=tuple(reversed(_LABELS)))


@dataclass
class Player:
    name: str
    outcome: Literal["", "success", "mixed", "minor-failure", "failure"] = ""


@dataclass
class Conflict:
    players: list[Player] = field(default_factory=list)
    npcs: list[str] = field(default_factory=list)
    round: int = 1
    turn: int = 0


def turn_order(players: Iterable[Player], npcs: Iterable[str]) -> list[list[str]]:
    """Those in one group act at about the same time."""
    places = [*((player.outcome, player.name) for player in players), *((_NPCS, name) for name in npcs)]
    groups = ([name for at, name in places if at == place] for place in _ORDER)
    return [group for group in groups if group]


def _player(conflict: Conflict, place: int) -> Tag:
    player = conflict.players[place]

    def settle(outcome: str) -> str:
        vars(player)["outcome"] = outcome
        return f"{player.name}: {_LABELS[outcome]}."

    buttons = [
        Button("Roll", lambda press: settle(throw(press.number("rating"), 4, press.cup)[2].name), [_RATING]),
        Button("Enter a result", lambda press: settle(press.word("outcome")), [_OUTCOME]),
        remover(conflict.players, place),
    ]
    return Tag(player.name, _LABELS.get(player.outcome, "has not rolled"), buttons=buttons)


def _draw(conflict: Conflict, drawing: Drawing) -> None:
    order = turn_order(conflict.players, conflict.npcs)

    def next_round(_: Press) -> str:
        conflict.round, conflict.turn = conflict.round + 1, 0
        for player in conflict.players:
            player.outcome = ""
        return "A new round: everyone rolls again."

    def next_turn(press: Press) -> str | None:
        conflict.turn += 1
        return next_round(press) if conflict.turn >= len(order) else None

    drawing.section("Who is in it")
    players = (_player(conflict, place) for place in range(len(conflict.players)))
    drawing.tags("Players", players, adder("Add a player", conflict.players, Player))
    drawing.names("NPCs", conflict.npcs, "Add an NPC")
    drawing.section("Order")
    drawing.order(f"Round {conflict.round}", (" and ".join(group) for group in order), conflict.turn)
    drawing.buttons(Button("Next turn", next_turn), Button("Next round", next_round))


TURNS = SheetKind("Turn order", Conflict, _draw)
