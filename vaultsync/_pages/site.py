"""Everything that a page may draw on: one audience's vault, and what follows from it."""

from functools import cached_property

from vaultsync._audience.body import TangledComments, split_body
from vaultsync._audience.policy import Policy
from vaultsync._catalog import Catalog
from vaultsync._notes.note import Note
from vaultsync._notes.obsidian import ObsidianSettings
from vaultsync._notes.vault import Vault
from vaultsync._pages.tree import Entry, folder_tree
from vaultsync._pages.urls import Urls, ancestors, attachment_url, tag_url
from vaultsync._query.queries import Queries
from vaultsync._syntax import TooDeep


class Site:
    def __init__(self, vault: Vault) -> None:
        self.vault = vault
        self.catalog = Catalog(vault)
        self.queries = Queries(vault)
        self._policy = Policy(vault.settings, ObsidianSettings())
        # Pages add to these as they are drawn, so the site holds only what some page uses.
        self.attachments: dict[str, str] = {}  # vault path by URL
        self.data_files: dict[str, bytes] = {}  # content by URL

    @cached_property
    def urls(self) -> Urls:
        return Urls(self.vault)

    @cached_property
    def folders(self) -> dict[str, Entry]:
        return folder_tree(self.vault, self.urls)

    @cached_property
    def tagged(self) -> dict[str, tuple[str, list[Note]]]:
        """By the URL of each #tag's page: its name, and the notes that carry it or a child of it."""
        tagged: dict[str, tuple[str, list[Note]]] = {}
        for note in self.vault.notes.values():
            for url, name in note.remember("tag pages", None, _tag_pages).items():
                tagged.setdefault(url, (name, []))[1].append(note)
        return tagged

    def without_secrets(self, text: str) -> str:
        """A script or query can print a comment or a secret callout that its source only quotes."""
        if not any(mark in text for mark in ("%%", "<!--", "\n", "[!", "::")):
            return text
        try:
            return split_body(text, self._policy).public.text
        except (TangledComments, TooDeep):
            return ""

    def attach(self, path: str) -> str:
        """Publishes one of the vault's files, and gives its URL."""
        url = attachment_url(path)
        self.attachments[url] = path
        return url


def _tag_pages(note: Note) -> dict[str, str]:
    return {tag_url(name): name for tag in note.tags for name in ancestors(tag.strip("/"))}
