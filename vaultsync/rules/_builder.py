"""The gear builder: an item's appraisal as JSON, and the note that a GM can put in the vault."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from vaultsync.rules._games import gear_rules
from vaultsync.rules._gear import Appraisal, GearTag, Item, TagBook, appraise
from vaultsync.rules._loading import load


def build(*, kind: Mapping[str, Any], item: Mapping[str, Any], extra: Mapping[str, Any]) -> dict[str, Any]:
    """`kind` is one of the data file's `builder` entries, and `extra` holds the GM's own properties."""
    game: str = kind["game"]
    made = load(Item, {**item, "kind": kind["kind"]}, "item")
    book = TagBook((load(GearTag, tag, "tag") for tag in kind["tags"]), gear_rules(game))
    found = appraise(made, book, kind["budget"])
    lacking = [f"It needs {name}." for name in kind["required"] if extra.get(name) in (None, "")]
    return {
        "spent": found.spent,
        "budget": found.budget,
        "stats": found.stats.lines,
        "faults": [f"{fault.cause} {fault.fix}".strip() for fault in found.faults] + lacking,
        "roll": found.stats.roll,
        "roll_label": found.stats.roll_label,
        "file": (re.sub(r'[\\/:*?"<>|#^\[\]]', "", made.name).strip(". ") or f"New {made.kind}") + ".md",
        "note": _note(made, found, game, kind["traits_key"], extra),
    }


def _note(item: Item, found: Appraisal, game: str, traits_key: str, extra: Mapping[str, Any]) -> str:
    traits: Sequence[str] = [
        trait.label.replace(trait.name, f"[[{trait.name}]]", 1) if trait.tag and not trait.tag.rule else trait.label
        for trait in found.traits
    ]
    fields = {key: value for key, value in asdict(item).items() if key not in ("name", "kind", "traits") and value}
    properties = {"type": item.kind, "game": game, traits_key: traits, **fields, **extra}
    # JSON is YAML, and its quoting keeps a player's text from becoming structure.
    lines = (
        f"{key if key.isidentifier() else _json(key)}: {_json(value)}\n"
        for key, value in properties.items()
        if value not in (None, "")
    )
    return f"---\n{''.join(lines)}---\n"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
