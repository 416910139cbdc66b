"""All the pages of a site. Any one of them can be drawn alone, which live preview relies on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from html import escape

from vaultsync._notes.note import NO_NOTE, Note
from vaultsync._notes.vault import Vault
from vaultsync._pages import trimmings
from vaultsync._pages.contents import Section, plain_text, with_contents
from vaultsync._pages.context import Canvas, Context, Miss
from vaultsync._pages.generated import Generated, listing
from vaultsync._pages.renderers import DATA_FILES, PAGES, RENDERERS
from vaultsync._pages.site import Site
from vaultsync._pages.tree import Entry
from vaultsync._pages.urls import ancestors, root_from
from vaultsync._problems import Problem


@dataclass(frozen=True)
class Page:
    url: str
    title: str
    html: str
    sections: tuple[Section, ...]
    game: str = ""
    description: str = ""
    image: str = ""
    aliases: tuple[str, ...] = ()
    path: str = ""  # of its note, if this is the note's own address
    problems: tuple[Problem, ...] = ()
    misses: tuple[Miss, ...] = ()


class Book:
    def __init__(self, vault: Vault, title: str) -> None:
        self.site = Site(vault)
        self.title = title

    @cached_property
    def _generated(self) -> dict[str, Generated]:
        return {page.url: page for pages in PAGES for page in pages(self.site)}

    @cached_property
    def _folder_at(self) -> dict[str, str]:
        """A folder shows at its own URL, and at that of its folder note."""
        by_note = {entry.url: folder for folder, entry in self.site.folders.items()}
        return by_note | {url: folder for folder, url in self.site.urls.folders.items()}

    @cached_property
    def menu(self) -> Entry:
        root = self.site.folders[""]
        extras = [Entry(page.title, page.url) for page in self._generated.values() if page.in_menu]
        return Entry(root.title, "", root.note, [*root.children, *extras])

    @property
    def urls(self) -> list[str]:
        return sorted({*self.site.urls.note_at, *self._folder_at, *self._generated})

    def page(self, url: str) -> Page | None:
        path, folder = self.site.urls.note_at.get(url), self._folder_at.get(url)
        if path is None and folder is None:
            generated = self._generated.get(url)
            return self._generated_page(generated) if generated else None
        entry = None if folder is None else self.site.folders[folder]
        note = self.site.vault.notes[path] if path else entry.note if entry else None
        context = self.context(note or NO_NOTE, root_from(url))
        title = note.title if note and path and note.name.lower() != "index" else self._title(note, entry)
        body = context.full_body() if note else ""
        heading = "" if body.startswith("<h1") else f"<h1>{escape(title)}</h1>"
        html, sections = with_contents(heading + trimmings.properties(context) + body)
        if note and note.path in self.site.vault.withheld:
            html = f'<div class="vs-secret">{html}</div>'
        html = trimmings.crumbs(context, self._above(context.note.folder if folder is None else folder, entry)) + html
        html += listing(context, entry.children) if entry else ""
        html += trimmings.tags(context) + trimmings.backlinks(context)
        description = context.note.get("description")
        page = partial(
            Page, url, title, html, sections,
            game=self._game(context.note if note else None, folder),
            description=plain_text(context.inline(description, 0)) if isinstance(description, str) else "",
            image=trimmings.share_image(context),
        )  # fmt: skip
        _finish(context)
        if not path:
            return page()
        canvas = context.canvas
        return page(
            aliases=context.note.aliases,
            path=path,
            problems=tuple(canvas.problems),
            misses=tuple(canvas.misses),
        )

    def _title(self, note: Note | None, entry: Entry | None) -> str:
        if note and (note.title != note.name or not entry):
            return note.title
        return entry.title if entry and entry.url else self.title

    def _above(self, folder: str, entry: Entry | None) -> list[Entry]:
        trail = (self.site.folders[above] for above in reversed(list(ancestors(folder))))
        return [above for above in trail if above is not entry]

    def _game(self, note: Note | None, folder: str | None) -> str:
        return self.site.catalog.game_of(note) if note else self.site.vault.settings.game_for(f"{folder}/") or ""

    def _generated_page(self, generated: Generated) -> Page:
        context = self.context(NO_NOTE, root_from(generated.url))
        html, sections = with_contents(f"<h1>{escape(generated.title)}</h1>{generated.draw(context)}")
        _finish(context)
        return Page(generated.url, generated.title, html, sections, self.site.vault.settings.game or "")

    def data_file(self, url: str) -> bytes | None:
        """One of the files that pages fetch. Those of dice tables exist once a page that uses them is drawn."""
        draw: Callable[[Context], bytes] | None = DATA_FILES.get(url)
        if draw and url not in self.site.data_files:
            context = self.context(NO_NOTE, "")
            self.site.data_files[url] = draw(context)
            _finish(context)
        return self.site.data_files.get(url)

    def data_files(self) -> dict[str, bytes]:
        for url in DATA_FILES:
            self.data_file(url)
        return self.site.data_files

    def context(self, note: Note, root: str) -> Context:
        return Context(self.site, RENDERERS, Canvas(root), note, note, note.body)


def _finish(context: Context) -> None:
    while context.canvas.later:
        context.canvas.later.pop()()
