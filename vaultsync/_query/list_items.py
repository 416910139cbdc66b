"""`file.lists` and `file.tasks`."""

import re
from bisect import bisect_right
from dataclasses import replace

from vaultsync._notes.note import Note
from vaultsync._query.dates import read_date
from vaultsync._query.fields import LINK, TAG, Resolve, fields_in, inline_value, merged, stored_link
from vaultsync._query.values import Link, Value, heading_anchor
from vaultsync._syntax.document import ListItem

_DATE_SIGNS = {"created": "➕", "start": "🛫", "scheduled": "⏳⌛", "due": "📅📆🗓", "completion": "✅"}
_DATES = {name: re.compile(rf"[{signs}]\ufe0f?\s*(\d{{4}}-\d\d-\d\d)") for name, signs in _DATE_SIGNS.items()}
_BLOCK_ID = re.compile(r"\s\^([A-Za-z0-9-]+)$")


def item_fields(item: ListItem, resolve: Resolve) -> list[tuple[str, Value]]:
    found = (field for line in item.text.split("\n") for field in fields_in(line, whole_line=item.status is None))
    fields = [(key, inline_value(text, resolve)) for key, text in found]
    dates = () if item.status is None else ((name, form.search(item.text)) for name, form in _DATES.items())
    return fields + [(name, read_date(date[1])) for name, date in dates if date]


def list_items(note: Note, resolve: Resolve) -> list[dict[str, Value]]:
    above, file = note.frontmatter.count("\n"), Link(note.path, note.path)
    headings = note.document.headings
    by_line: dict[int | None, dict[str, Value]] = {}
    entries = []
    for item in note.document.list_items:
        under = bisect_right(headings, item.line, key=lambda heading: heading.line)
        section = replace(file, anchor=heading_anchor(headings[under - 1].text)) if under else file
        fields, block = merged(item_fields(item, resolve)), _BLOCK_ID.search(item.text)
        children: list[dict[str, Value]] = []
        entry = fields | {
            "symbol": item.symbol,
            "text": _BLOCK_ID.sub("", item.text),
            "path": note.path,
            "line": above + item.line,
            "lineCount": item.text.count("\n") + 1,
            "list": above + item.list_line,
            "parent": None if item.parent_line is None else above + item.parent_line,
            "section": section,
            "header": section,
            "link": replace(file, anchor=f"^{block[1]}") if block else section,
            "blockId": block and block[1],
            "tags": list(dict.fromkeys(TAG.findall(LINK.sub("", item.text)))),
            "outlinks": [stored_link(link[0], resolve) for link in LINK.finditer(item.text)],
            "children": children,
            "subtasks": children,
            "annotated": bool(fields),
            "task": item.status is not None,
        }
        if item.status is not None:
            entry |= {"status": item.status, "checked": item.status != " ", "completed": item.status in "xX"}
        by_line.get(item.parent_line, {"children": []})["children"].append(entry)
        by_line[item.line] = entry
        entries.append(entry)
    for entry in reversed(entries):
        if entry["task"]:
            below = (child.get("fullyCompleted", True) for child in entry["children"])
            entry["fullyCompleted"] = entry["completed"] and all(below)
    return entries
