"""Initiative: players and enemies take turns, each side going round its own track."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from vaultsync.rules._sheets.widgets import Button, Drawing, Press, SheetKind, Tag, adder, remover

ACTIONS_A_TURN = 2
_TURNS_SHOWN = 8


@dataclass
class Fight:
    """The head of each list is the next of that side to act."""

    players: list[str] = field(default_factory=list)
    enemies: list[str] = field(default_factory=list)
    enemy_turn: bool = False
    actions: Annotated[int, range(ACTIONS_A_TURN + 1)] = 0


def initiative(first: Sequence[str], second: Sequence[str], turns: int) -> list[str]:
    sides = [side for side in (first, second) if side]
    return [side[lap % len(side)] for lap in range(turns) for side in sides][:turns]


def _member(side: list[str], place: int) -> Tag:
    sooner = Button("Act sooner", lambda _: side.insert(place - 1, side.pop(place)))
    return Tag(side[place], buttons=[sooner] * (place > 0) + [remover(side, place)])


def _draw(fight: Fight, drawing: Drawing) -> None:
    acting, waiting = (fight.enemies, fight.players) if fight.enemy_turn else (fight.players, fight.enemies)

    def next_turn(_: Press) -> None:
        side = acting or waiting
        side[:] = side[1:] + side[:1]
        fight.enemy_turn, fight.actions = side is fight.players, 0

    drawing.section("Who is in it")
    for label, side, add in (
        ("Players", fight.players, "Add a player"),
        ("Enemies", fight.enemies, "Add an enemy"),
    ):
        drawing.tags(label, (_member(side, place) for place in range(len(side))), adder(add, side, str))
    drawing.section("Order")
    drawing.order("Next to act", initiative(acting, waiting, _TURNS_SHOWN), 0)
    drawing.track("Actions used", fight, "actions", ACTIONS_A_TURN)
    drawing.buttons(Button("Next turn", next_turn))


TURNS = SheetKind("Turn order", Fight, _draw)
