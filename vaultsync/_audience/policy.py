"""Which names are private: the defaults, and what the settings add or turn off."""

import re
from collections.abc import Iterable
from functools import cache

from vaultsync._notes.links import fold
from vaultsync._notes.obsidian import ObsidianSettings
from vaultsync._settings import Settings
from vaultsync._settings.paths import PathPatterns
from vaultsync._syntax.slugs import words

_MARKUP = re.compile(r"<[^<>]*>|&\w+;|:[\w-]+:(?=\s)|['’]s\b")
_NUMBERING = re.compile(r"^(?:(?:\d+[a-z]?|[ivx]{1,4}|z+|[a-z])-|\d+)+")
_GM_TITLE = re.compile(r"[gd]m-?(note|only)")
_SECRETS_TITLE = re.compile(r"secrets(?!-of(-|$))(-|$)")
_SUSPECT = re.compile(
    r"(^|-)(secrets?|spoilers?|private|confidential|unrevealed|[gd]m|[gd]ms)(-|$)|(^|-)[gd]m(only|notes?)"
)
_SUSPECT_ALONE = re.compile(r"hidden|twists?|plot-twists?|(game|dungeon)-?masters?-(notes?|only)|not-for-players")


def title_words(title: str) -> str:
    """A title without case, markup or emoji."""
    return words(_MARKUP.sub(" ", title))


def _unnumbered(title: str) -> str:
    return _NUMBERING.sub("", title_words(title))


def _starts_with(title: str, beginnings: Iterable[str]) -> bool:
    forms = (title_words(title) + "-", _unnumbered(title) + "-")
    return any(form.startswith((f"{start}-", f"{start}s-")) for start in beginnings for form in forms)


def _tags(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(fold(name).strip().strip("#/") + "/" for name in names)


def _names(names: Iterable[str]) -> frozenset[str]:
    return frozenset(fold(name).strip("[!] ").removeprefix("ad-") for name in names)


class Policy:
    def __init__(self, settings: Settings, obsidian: ObsidianSettings) -> None:
        private, public = settings.private, settings.public
        self.off = frozenset(private.turn_off)
        self.line_breaks = obsidian.line_breaks
        self.callouts = _names(private.callouts + self._default("callouts", "secret", "gm", "dm"))
        self.properties = _names(private.properties + self._default("properties", "secret", "secrets", "gm", "dm"))
        self.tags = _tags(private.tags)
        self._headings = tuple(filter(None, map(title_words, private.headings)))
        self._marks = tuple(title.strip() for title in private.headings if title.strip() and not title_words(title))
        self._paths = PathPatterns(private.paths)
        self._excluded = PathPatterns(settings.exclude)
        self._template_folders = tuple(fold(folder) + "/" for folder in obsidian.template_folders)
        self._public_tags = _tags(public.tags)
        self._public_headings = frozenset(map(_unnumbered, public.headings))
        self._public_paths = [PathPatterns((pattern,)) for pattern in public.paths]
        self._folder_rules: dict[str, str | None] = {"": None}
        hints = {"gm", "dm", "secret", *self.callouts, *self.properties, *self._marks}
        hints |= {max(title.split("-"), key=len) for title in self._headings}
        # "Landmark" and "fragment" hold no GM or DM.
        patterns = (re.escape(fold(hint)) + f"(?<![a-z]{hint})" * (hint in ("gm", "dm")) for hint in sorted(hints))
        self._hint = re.compile("|".join(patterns))

    def _default(self, rule: str, *names: str) -> tuple[str, ...]:
        return () if rule in self.off else names

    def may_hold_secrets(self, text: str) -> bool:
        """False only when no private title, callout or field can be in the text."""
        return bool(self._hint.search(fold(text).replace("'", "").replace("’", "")))

    def is_private_title(self, title: str) -> bool:
        if _starts_with(title, self._headings) or any(mark in title for mark in self._marks):
            return True
        return self._is_default_title(title) and _unnumbered(title) not in self._public_headings

    def _is_default_title(self, title: str) -> bool:
        plain = _unnumbered(title)
        return "titles" not in self.off and bool(_GM_TITLE.match(plain) or _SECRETS_TITLE.match(plain))

    def is_private_tag(self, tag: str) -> bool:
        return f"{fold(tag)}/".startswith(self.tags)

    def is_private_property(self, name: str) -> bool:
        return fold(name).strip("*_ ") in self.properties

    def skip_rule(self, path: str) -> str | None:
        """Why a file or folder (ending in "/") is not read at all, even for the GM."""
        name = path.rstrip("/").rpartition("/")[2]
        if name.startswith(".") and ("dot-folders" not in self.off or name in (".obsidian", ".git", ".trash")):
            return "its name starts with a dot"
        if self._excluded.match(path):
            return "exclude in the settings"
        if not path.endswith("/") or "templates" in self.off or self._is_listed_public(path):
            return None
        is_templates = fold(path) in self._template_folders or fold(name).endswith("templates")
        return "a template folder" if is_templates else None

    def path_rule(self, path: str) -> str | None:
        """Why a file is private, going by its path."""
        folder, _, name = path.rpartition("/")
        if self._paths.match(path):
            return "[private] paths"
        if "titles" not in self.off and _GM_TITLE.match(_unnumbered(name)) and not self._is_listed_public(path):
            return "its name"
        return self._folder_rule(folder)

    def _folder_rule(self, folder: str) -> str | None:
        if folder not in self._folder_rules:
            parent, _, name = folder.rpartition("/")
            is_private = self._is_default_title(name) and not self._is_listed_public(folder + "/")
            self._folder_rules[folder] = self._folder_rule(parent) or (f'the folder "{name}"' if is_private else None)
        return self._folder_rules[folder]

    def _is_listed_public(self, path: str) -> bool:
        """Listing a folder does not make a "GM Notes" inside it public."""
        parent = path.rstrip("/").rpartition("/")[0]
        return any(listed.match(path) and not (parent and listed.match(parent + "/")) for listed in self._public_paths)

    def is_suspect_path(self, path: str) -> bool:
        name = path.rstrip("/").rpartition("/")[2].removesuffix(".md")
        return _looks_secret(name) and not any(listed.match(path) for listed in self._public_paths)

    def is_suspect_heading(self, title: str) -> bool:
        return _looks_secret(title) and not _starts_with(title, self._public_headings)

    def is_suspect_tag(self, tag: str) -> bool:
        return any(map(_looks_secret, tag.split("/"))) and not f"{fold(tag)}/".startswith(self._public_tags)


@cache
def _looks_secret(name: str) -> bool:
    plain = _unnumbered(name)
    return bool(_SUSPECT.search(plain) or _SUSPECT_ALONE.fullmatch(plain))
