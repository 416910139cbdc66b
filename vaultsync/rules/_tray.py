"""Building a set-up by tapping."""

from vaultsync.rules._errors import RulesError
from vaultsync.rules._inputs import Input, Value
from vaultsync.rules._model import Setup
from vaultsync.rules._words import one_entry


def tap(setup: Setup, tag: str, into: str = "") -> Setup:
    """A first tap adds the tag, a second flips it between helping and hindering, a third takes it off."""
    lists = {each.name: each for each in setup.kind.inputs if each.kind == "tags"}
    helping = (each for each in lists.values() if each.role == "help")
    start = lists.get(into) or next(helping, None)
    if start is None:
        raise RulesError(f"{setup.kind.title} takes no tags.", "Choose a game's roll first.")
    tag = one_entry(tag)
    others = {name: tuple(t for t in setup.tags(name) if t.casefold() != tag.casefold()) for name in lists}
    holder = next((name for name in lists if others[name] != setup.tags(name)), None)
    target: Input | None = start
    if holder == start.name:
        target = lists.get(start.flips_to)
    elif holder == start.flips_to:
        target = None
    changes: dict[str, Value] = {**others}
    if target:
        kept = others[target.name] if target.maximum > 1 else ()
        changes[target.name] = target.read((*kept, tag))
    return setup.but(**changes)


def load_onto(setup: Setup, present: Setup) -> Setup:
    """Keep what the player has already chosen, where the new set-up has the same input and is silent."""
    if setup.kind.name != present.kind.name:
        shared = [each.name for each in setup.kind.inputs if each in present.kind.inputs]
        kept = {name: value for name, value in present.given.items() if name in shared}
        return Setup(setup.kind, {**kept, **setup.given})
    return present.but(**setup.given)
