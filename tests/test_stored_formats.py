"""What users stored with a release must open in every later one. Never change the files in `stored/`."""

import json
from pathlib import Path

import pytest
from playing import ask
from support import make_vault

from vaultsync._settings import load_settings
from vaultsync._sync.text import restored

STORED = Path(__file__).parent / "stored"
SHEETS = json.loads((STORED / "sheets-1.json").read_text("utf-8"))


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_of_format_1_opens_whole(name):
    assert ask("sheet.view", state=SHEETS[name])["state"] == SHEETS[name]


def test_a_synced_page_of_format_1_restores():
    assert restored((STORED / "synced-1.md").read_text("utf-8")) == "Above.\n\n```vaultsync\n```\n"


def test_settings_of_format_1_load(tmp_path):
    settings = load_settings(make_vault(tmp_path, {"vaultsync.toml": (STORED / "settings-1.toml").read_bytes()}))
    assert (settings.private.paths, settings.kinds["spell"].budget) == (("Plots/",), 3)
    assert settings.rolls["cast"].formula == "2d6 + skill + help"
