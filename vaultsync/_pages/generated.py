"""Pages that no note stands behind."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from html import escape

from vaultsync._notes.note import Note
from vaultsync._pages.context import Context
from vaultsync._pages.site import Site
from vaultsync._pages.tree import Entry, natural_order

_NAMES_SHOWN = 6


@dataclass(frozen=True)
class Generated:
    """`draw` gives the page without its heading. Its context's note is an empty one at the vault's root."""

    url: str
    title: str
    draw: Callable[[Context], str]
    in_menu: bool = True


def sheets_page(_site: Site) -> Iterator[Generated]:
    needs_script = "<noscript><p>Character sheets need JavaScript.</p></noscript>"
    yield Generated("-/sheets/", "Character sheets", lambda _context: f"<vs-sheets>{needs_script}</vs-sheets>")


def tag_pages(site: Site) -> Iterator[Generated]:
    for url, (name, notes) in site.tagged.items():
        yield Generated(url, f"#{name}", partial(_tagged_notes, notes), in_menu=False)
    if site.tagged:
        yield Generated("-/tags/", "Note tags", _all_tags)


def _tagged_notes(notes: list[Note], context: Context) -> str:
    ordered = sorted(notes, key=lambda note: natural_order(note.title))
    return listing(context, (Entry(note.title, context.site.urls.notes[note.path], note) for note in ordered))


def _all_tags(context: Context) -> str:
    tags = sorted(context.site.tagged.items())
    chips = (
        f'<a class="vs-tag" href="{context.href(url)}">#{escape(name)} <small>{len(notes)}</small></a>'
        for url, (name, notes) in tags
    )
    return f'<p class="vs-tags">{" ".join(chips)}</p>'


def listing(context: Context, entries: Iterable[Entry]) -> str:
    rows = "".join(_row(context, entry) for entry in entries)
    return f'<ul class="vs-listing">{rows}</ul>' if rows else ""


def _row(context: Context, entry: Entry) -> str:
    description = entry.note.get("description") if entry.note else None
    about = f" <small>{escape(description)}</small>" if isinstance(description, str) and "[[" not in description else ""
    if entry.children and not about:
        names = ", ".join(child.title for child in entry.children[:_NAMES_SHOWN])
        about = f" <small>{escape(names)}{', …' * (len(entry.children) > _NAMES_SHOWN)}</small>"
    kind = ' class="vs-folder"' if entry.children else ""
    return f'<li{kind}><a href="{context.href(entry.url)}">{escape(entry.title)}</a>{about}</li>'
