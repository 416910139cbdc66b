"""The Meta Bind plugin's VIEW and INPUT fields, as the Markdown of their present value."""

import re
from functools import lru_cache

from vaultsync._notes.note import Note
from vaultsync._notes.vault import Vault
from vaultsync._query.dataview.scope import Scope
from vaultsync._query.limits import QueryError
from vaultsync._query.numbers import number_text
from vaultsync._query.values import Value, to_text

_VIEW = re.compile(r"VIEW\[((?:[^\[\]\\{}]|\\.|\{[^{}]*\})*)\](?:\[(\w*)(.*)\])?", re.DOTALL)
_INPUT = re.compile(r"INPUT\[(?:[^\[\]():]*\]\[)?\s*(\w*)(?:\(.*\))?\s*(?::(.*))?\]", re.DOTALL)
_TARGET = re.compile(r"\{([^{}]*)\}")
_STEP = re.compile(r"""\[\s*["']?(.*?)["']?\s*\]|([^.\[\]]+)""")
# A vault made from templates repeats a few fields tens of thousands of times.
_read_view, _read_input = lru_cache(4096)(_VIEW.fullmatch), lru_cache(4096)(_INPUT.fullmatch)


def field_markdown(text: str, scope: Scope, note: Note) -> str:
    vault = scope.index.vault
    if text.startswith("BUTTON"):
        return ""
    if field := _read_input(text):
        value = _bound(field[2] or "", vault, note)
        return _links(value, "!") if field[1].startswith("image") else _text(value)
    if not (field := _read_view(text)):
        raise QueryError("This Meta Bind field cannot be read.", "Check its brackets.")
    template, kind = re.sub(r"\\(.)", r"\1", field[1]), field[2] or "math"
    if "hidden" in (field[3] or ""):
        return ""
    if kind in ("link", "image"):
        return _links([_bound(name, vault, note) for name in _TARGET.findall(template)], "!" * (kind == "image"))
    if kind == "math" and not _TARGET.fullmatch(template.strip()):
        return _worked_out(template, scope, note)
    texts = {name: _text(_bound(name, vault, note)) for name in _TARGET.findall(template)}
    # `![[{image}]]` with no image, or with one that is a link already.
    filled = _TARGET.sub(lambda target: texts[target[1]], template).replace("[[[[", "[[").replace("]]]]", "]]")
    return re.sub(r"!?\[\[\]\]", "", filled)


def _bound(target: str, vault: Vault, note: Note) -> Value:
    storage, _, address = target.strip().rpartition("^")
    file, _, path = address.rpartition("#")
    owner = vault.notes.get(vault.resolve(file, note.path) or "") if file else note
    value: Value = owner.properties if owner and path and storage in ("", "frontmatter") else None
    for step in (bracketed or plain for bracketed, plain in _STEP.findall(path)):
        if isinstance(value, list):
            value = dict(enumerate(value)).get(int(step) if step.isdecimal() else -1)
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def _text(value: Value) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    return "" if value is None else to_text(value)


def _links(value: Value, mark: str) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, (_links(entry, mark) for entry in value)))
    text = _text(value).strip()
    if re.match(r"https?://", text):
        return f"![]({text})" if mark else text
    return text and (mark + text.lstrip("!") if "[" in text else f"{mark}[[{text}]]")


def _worked_out(template: str, scope: Scope, note: Note) -> str:
    from vaultsync._query.dataview.evaluate import evaluate

    values = [_bound(name, scope.index.vault, note) for name in _TARGET.findall(template)]
    if any(value in (None, "") for value in values):
        return ""
    numbers = [float(v) if isinstance(v, str) and re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", v) else v for v in values]
    places = iter(range(len(values)))
    result = evaluate(_TARGET.sub(lambda _: f" bound[{next(places)}] ", template), scope, {"bound": numbers})
    return number_text(result) if type(result) is float else _text(result)
