"""What a page can do with a sheet. Each answers a `view.Sheet`, and leaves the state it was given alone."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from vaultsync.rules._cup import Cup
from vaultsync.rules._errors import RulesError, suggest_or_list
from vaultsync.rules._games import GAMES
from vaultsync.rules._loading import load
from vaultsync.rules._sheets.view import Sheet
from vaultsync.rules._sheets.widgets import Drawing, SheetKind
from vaultsync.rules._text import read_setup

FORMAT_VERSION = 1


def _kind(game: str, kind: str) -> SheetKind:
    if game not in GAMES:
        raise RulesError(f'"{game}" is not a game.', suggest_or_list(game, GAMES))
    sheets = GAMES[game].sheets
    if kind not in sheets:
        raise RulesError(f'{GAMES[game].title} has no "{kind}" sheet.', suggest_or_list(kind, sheets))
    return sheets[kind]


class _Open:
    """A working copy of a stored sheet."""

    def __init__(self, state: object) -> None:
        if not isinstance(state, dict) or not {"version", "game", "kind", "name", "data"} <= state.keys():
            raise RulesError("This is not a vaultsync sheet.", "Choose a file that Export made.")
        if state["version"] != FORMAT_VERSION:
            cause = f"This sheet is in format {state['version']}, and this site reads format {FORMAT_VERSION}."
            raise RulesError(cause, "Reload the page to get the newest site.")
        self.game, self.kind_name, self.name = (load(str, state[key], key) for key in ("game", "kind", "name"))
        self.kind = _kind(self.game, self.kind_name)
        self.data = load(self.kind.model, state["data"], "sheet")

    def draw(self) -> Drawing:
        drawing = Drawing()
        drawing.section(self.kind.title)
        drawing.text("Name", self, "name")
        self.kind.draw(self.data, drawing)
        return drawing

    def answer(self, said: str = "") -> Sheet:
        # A change must never store what could not be opened again.
        data = asdict(load(self.kind.model, asdict(self.data), "sheet"))
        name = load(str, self.name, "name")
        return {
            "state": {
                "version": FORMAT_VERSION,
                "game": self.game,
                "kind": self.kind_name,
                "name": name,
                "data": data,
            },
            "title": f"{GAMES[self.game].title}: {self.kind.title}",
            "sections": self.draw().sections,
            "said": said,
        }


def new(
    *,
    game: str,
    kind: str = "character",
    name: str = "",
    properties: Mapping[str, Any] | None = None,
    items: Sequence[Mapping[str, Any]] = (),
) -> Sheet:
    """A blank sheet, or one from a note. `kind` is `character`, `npc` or `turns`.

    `properties` holds the fields of the game's `Character` or `Npc`. `items` describes the item notes that
    they name, each with its `name`, `kind` and `tags`, and the `facts` of its stats.
    """
    sheet, role = _kind(game, kind), GAMES[game].roles.get(kind)
    data = sheet.model()
    if role and sheet.start:
        data = sheet.start(load(role.model, properties or {}, "properties"), items)
    state = {"version": FORMAT_VERSION, "game": game, "kind": kind, "name": name, "data": asdict(data)}
    return view(state=state)


def view(*, state: object) -> Sheet:
    """Draw a stored or imported state, or refuse it with the reason."""
    return _Open(state).answer()


def apply(*, state: object, action: Mapping[str, Any], seed: int | None = None) -> Sheet:
    """Carry out `{"id": ..., "values": {...}}`, which the view of this state offered."""
    sheet = _Open(state)
    return sheet.answer(sheet.draw().act(action["id"], action.get("values", {}), Cup(seed=seed)))


def record(*, state: object, roll: str, faces: Sequence[int]) -> Sheet:
    """Mark on the sheet what follows from a result, given as its `roll` and `faces`."""
    sheet, setup = _Open(state), read_setup(roll)
    if not sheet.kind.record or setup.kind not in GAMES[sheet.game].rolls:
        raise RulesError(f"A {setup.kind.title} roll marks nothing on this sheet.")
    return sheet.answer(sheet.kind.record(sheet.data, setup.roll(Cup(faces=faces))))
