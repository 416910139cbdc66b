"""MkDocs's configuration: the GM's own `mkdocs.yml` if there is one, under the vault's settings."""

import io
import logging
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.theme import Theme

from vaultsync._problems import Refusal, suggest
from vaultsync._project import Project
from vaultsync._publish.runtime import site_source
from vaultsync._settings import SETTINGS_FILE

# The site moves between pages, shows its own trail and trims its menu without these.
_REPLACED_FEATURES = ("navigation.instant", "navigation.path", "navigation.prune", "search.")
_MODES = (
    ("(prefers-color-scheme)", "default", "brightness-auto", "Switch to light mode"),
    ("(prefers-color-scheme: light)", "default", "brightness-7", "Switch to dark mode"),
    ("(prefers-color-scheme: dark)", "slate", "brightness-4", "Follow the device's mode"),
)


def load_mkdocs_config(root: Path) -> MkDocsConfig:
    """For our own commands. A `mkdocs.yml` that does not name our plugin is some other site's."""
    own = root / "mkdocs.yml"
    unused: dict[str, Any] = {
        "docs_dir": str(site_source() / "templates"),
        "site_dir": str(root / "public"),
        "plugins": [],
        "hooks": [],
    }
    logging.getLogger("mkdocs").addHandler(logging.NullHandler())
    try:
        if own.is_file() and b"vaultsync" in own.read_bytes():
            return load_config(str(own), **unused)
        return load_config(io.StringIO("{site_name: ' ', theme: material}"), config_file_path=str(own), **unused)
    except MkDocsException as error:
        raise Refusal(f"{own} cannot be used: {error} Run `mkdocs build` for the details.") from None


def site_title(config: MkDocsConfig, project: Project) -> str:
    return project.settings.title or config.site_name.strip() or project.title


def themed(config: MkDocsConfig, project: Project) -> dict[str, Any]:
    """The configuration as Material's templates see it. They escape nothing themselves."""
    return {
        **config,
        "site_name": escape(site_title(config, project)),
        "site_description": None,
        "site_url": project.settings.url or config.site_url,
        "plugins": {},
        "theme": _theme(config.theme, project),
    }


def _theme(own: Theme, project: Project) -> Theme:
    wanted = project.settings.theme
    theme = Theme("material", locale="en")
    stock = dict(theme)
    chosen = {key: value for key, value in own.items() if value != stock.get(key)} if own.name == "material" else {}
    ours = {
        "font": False,  # the default fonts come from another site
        "language": wanted.language,
        "favicon": "assets/vaultsync/icons/die.svg",
        "icon": {"logo": "material/dice-d20"},
        "palette": [
            {
                "media": media,
                "scheme": scheme,
                "primary": wanted.colour,
                "accent": wanted.accent,
                "toggle": {"icon": f"material/{icon}", "name": name},
            }
            for media, scheme, icon, name in _MODES
        ],
    }
    theme.update(ours | chosen)
    theme["features"] = [name for name in theme["features"] or () if not name.startswith(_REPLACED_FEATURES)]
    _check_language(theme)
    theme.dirs[:0] = [*filter(None, [own.custom_dir]), str(site_source() / "templates")]
    return theme


def _check_language(theme: Theme) -> None:
    known = sorted(file.stem for file in Path(theme.dirs[0], "partials", "languages").iterdir())
    language = theme["language"]
    theme["language"] = next((name for name in known if name.lower() == language.lower().replace("_", "-")), None)
    if not theme["language"]:
        fix = suggest(language, known) or 'Use a code such as "de" or "pt-BR".'
        raise Refusal(f'{SETTINGS_FILE}: the theme does not have the language "{language}". {fix}')
