"""The GitHub Pages workflow, and a `mkdocs.yml` for those who want control."""

import json
from importlib.metadata import distribution
from pathlib import Path

SOURCE_VARIABLE = "${{ vars.VAULTSYNC_SOURCE }}"

_WORKFLOW = """\
# Publishes the players' site on each push. In Settings > Pages, set Source to GitHub Actions.
# Keep this repository private: a public one shows the vault itself, secrets and all.
name: Publish the site

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

env:
  VAULT: {vault}
  VAULTSYNC_SOURCE: {source}

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{{{ steps.deploy.outputs.page_url }}}}
    steps:
      - uses: actions/checkout@v5
      - name: Install vaultsync
        run: pipx install "${{VAULTSYNC_SOURCE:?Set this repository variable to the git URL of vaultsync}}"
      - name: Mark problems on their lines
        run: vaultsync check --format github -- "$VAULT"
        continue-on-error: true
      - name: Build, unless what is secret rests on a guess
        run: vaultsync build --for-publishing -o "$RUNNER_TEMP/site" -- "$VAULT"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{{{ runner.temp }}}}/site
      - id: deploy
        uses: actions/deploy-pages@v4
"""

MKDOCS_FILES = {
    "mkdocs.yml": """\
# Material's theme options and `nav` work here. vaultsync.toml wins where both set something.
site_name: {title}
docs_dir: .mkdocs
site_dir: public
theme:
  name: material
plugins:
  - vaultsync:
      vault: .
""",
    ".mkdocs/README.txt": "MkDocs needs a docs_dir. vaultsync reads the vault in its place, so this stays empty.\n",
}
GITIGNORE = "/public/\n/public-gm/\n.obsidian/workspace*.json\n"


def own_source() -> str:
    """The git URL that this copy was installed from, if GitHub's machines could reach it."""
    origin = json.loads(distribution("vaultsync").read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and origin["url"].startswith("https://"):
        return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return SOURCE_VARIABLE


def workflow(vault: Path, source: str) -> tuple[Path, str]:
    repository = next((folder for folder in (vault, *vault.parents) if (folder / ".git").exists()), vault)
    text = _WORKFLOW.format(vault=quoted(vault.relative_to(repository).as_posix()), source=quoted(source))
    return repository / ".github" / "workflows" / "vaultsync.yml", text


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
