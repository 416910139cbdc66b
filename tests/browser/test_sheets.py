import json
from pathlib import Path

import pytest
from hosting import press
from playwright.sync_api import expect

INES = "-/sheets/?character=games/identity-system/ines-calloway/"
FILL_STORAGE = """() => {
  for (let size = 1 << 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(`other ${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def box(page, name):
    return page.get_by_role("button", name=name, exact=True)


def mark(page, name):
    box(page, name).click()
    expect(box(page, name)).to_have_attribute("aria-pressed", "true")


def test_changes_last_and_can_be_undone(page, sample):
    page.goto(sample + INES)
    page.get_by_role("textbox", name="Notes").press_sequentially("owes Sal")
    mark(page, "Harm 2")
    page.goto(sample + INES)
    expect(page.get_by_role("textbox", name="Notes")).to_have_value("owes Sal")
    press(page, "Undo")
    expect(box(page, "Harm 2")).to_have_attribute("aria-pressed", "false")
    press(page, "Undo")
    expect(page.get_by_role("textbox", name="Notes")).to_have_value("")
    assert all(
        key.startswith("vaultsync:/my%20game/:") for key in page.evaluate("Object.keys(localStorage)") if "sheet" in key
    )


def test_two_tabs_lose_nothing(page, sample):
    page.goto(sample + INES)
    mark(page, "Harm 1")
    other = page.context.new_page()
    other.goto(sample + INES)
    mark(other, "Stress 2")
    mark(page, "Luck 3")
    for tab in (page, other):
        for name in ("Harm 1", "Stress 2", "Luck 3"):
            expect(box(tab, name)).to_have_attribute("aria-pressed", "true")


def test_full_storage_is_told_and_export_saves_the_changes(new_page, sample, tmp_path):
    page = new_page()
    page.goto(sample + INES)
    expect(box(page, "Harm 1")).to_be_visible()
    page.evaluate(FILL_STORAGE)
    page.get_by_role("textbox", name="Notes").fill("a long story " * 20)
    expect(page.get_by_text("no room to save")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Export")
    download.value.save_as(tmp_path / "sheet.json")

    other = new_page()
    other.goto(f"{sample}-/sheets/")
    other.get_by_label("Import a sheet").set_input_files({"name": "x.json", "mimeType": "text/plain", "buffer": b"{"})
    expect(other.get_by_text("not a vaultsync sheet")).to_be_visible()
    other.get_by_label("Import a sheet").set_input_files(tmp_path / "sheet.json")
    expect(other.get_by_role("textbox", name="Notes")).to_have_value("a long story " * 20)


@pytest.mark.parametrize("name", ["identity", "otherscape"])
def test_a_sheet_stored_in_format_1_opens(page, sample, name):
    state = json.loads((Path(__file__).parents[1] / "stored" / "sheets-1.json").read_text("utf-8"))[f"{name} character"]
    page.goto(sample)
    record = json.dumps({"format": 1, "source": "", "state": state, "undo": []})
    page.evaluate("record => localStorage.setItem('vaultsync:/my%20game/:sheet:kept', record)", record)
    page.goto(f"{sample}-/sheets/?sheet=kept")
    expect(page.get_by_label("Name", exact=True)).to_have_value(state["name"])
