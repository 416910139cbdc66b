"""What stands round a note's body: the way to it, its tags and properties, and what links to it."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from vaultsync._notes.properties import tags_in, texts_in
from vaultsync._pages.context import Context
from vaultsync._pages.links import draw_tag
from vaultsync._pages.media import IMAGES, extension
from vaultsync._pages.tree import Entry
from vaultsync._syntax.addresses import is_safe
from vaultsync._syntax.document import Tag

_FOLDED_BACKLINKS = 12


def crumbs(context: Context, above: Sequence[Entry]) -> str:
    links = "".join(f'<a href="{context.href(entry.url)}">{escape(entry.title)}</a>' for entry in above)
    return f'<nav class="vs-crumbs" aria-label="Breadcrumb">{links}</nav>' if links else ""


def tags(context: Context) -> str:
    chips = " ".join(draw_tag(context, Tag(0, name)) for name in dict.fromkeys(tags_in(context.note.properties)))
    return f'<p class="vs-tags">{chips}</p>' if chips else ""


def properties(context: Context) -> str:
    """Only those that the settings name: a GM's properties are as often bookkeeping as lore."""
    note, wanted = context.note, context.site.vault.settings.show_properties
    keys = note.properties if "*" in wanted else filter(None, map(note.key, wanted))
    rows = "".join(
        f"<dt>{escape(key)}</dt><dd>{context.inline(text, 0)}</dd>"
        for key in keys
        if (text := _as_text(note.properties[key]))
    )
    return f'<dl class="vs-properties">{rows}</dl>' if rows else ""


def _as_text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_as_text(entry)}" for key, entry in value.items())
    if isinstance(value, list):
        return ", ".join(filter(None, map(_as_text, value)))
    return {None: "", True: "yes", False: "no"}[value] if isinstance(value, bool | None) else str(value)


def backlinks(context: Context) -> str:
    path = context.note.path
    sources = [source for source in context.site.vault.backlinks.get(path, ()) if source != path]
    if not sources:
        return ""
    rows = "".join(f"<li>{context.link_to(source)}</li>" for source in sources)
    opened = " open" if len(sources) <= _FOLDED_BACKLINKS else ""
    title = f"Linked from {len(sources)} {'page' if len(sources) == 1 else 'pages'}"
    return f'<details class="vs-backlinks"{opened}><summary>{title}</summary><ul>{rows}</ul></details>'


def share_image(context: Context) -> str:
    """The picture for a link's preview in chat: an address on the web, a URL in the site, or nothing."""
    note = context.note
    for text in texts_in([note.get("image"), note.get("cover")]):
        if is_safe(text) and text.startswith("http"):
            return text
        path = context.site.vault.resolve(re.split(r"[|#]", text.strip("![] "))[0] or ".", note.path)
        if path and extension(path) in IMAGES:
            return context.site.attach(path)
    return ""
