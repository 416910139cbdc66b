import re

from hosting import Host, press, roll_by_hand
from playwright.sync_api import expect
from support import make_vault, run_cli


def test_from_a_master_page_to_a_roll_and_on_without_restarting_python(page, sample):
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    page.goto(f"{sample}gear/weapon-tags/weapon-tags-master/")
    page.locator(".vs-card b").get_by_role("link", name="Reach").click()
    page.locator(".vs-listing").get_by_role("link", name="Boat Hook").click()
    press(page, "Roll with +1 Enhancement")
    expect(page.get_by_label("Enhancement", exact=True)).to_have_value("1")
    press(page, "Roll")
    expect(page.get_by_role("status")).to_contain_text("against difficulty 1")
    page.locator(".md-header .md-logo").dispatch_event("click")
    press(page, "Close the dice roller")
    press(page, "2d6")
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"2d6 = \d+"))
    assert len(workers) == 1


def test_reading_does_not_fetch_python_or_search(page, sample):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{sample}gear/items/boat-hook/", wait_until="networkidle")
    assert [url for url in fetched if "pyodide" in url or "vaultsync/search/" in url] == []


def test_a_chip_shows_its_rule_and_joins_the_roll(page, sample):
    page.goto(f"{sample}gear/items/boat-hook/")
    page.locator(".vs-chip", has_text="Grapple").first.tap()
    expect(page.locator(".vs-popover")).to_contain_text("seizing or pinning")
    expect(page.locator(".vs-summary")).to_contain_text("Grapple")


def test_a_link_restores_a_set_up_and_history_keeps_the_roll(new_page, sample):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{sample}#roll=tags%20help%3D%22%3Cb%3EA%2BB%22")
    expect(page.locator(".vs-fields")).to_contain_text([re.compile(r"<b>A\+B")])
    expect(roll_by_hand(page, "1 4")).to_contain_text("Success")
    press(page, "Copy for chat")
    assert "<b>A+B: helps" in page.evaluate("navigator.clipboard.readText()")
    press(page, "Copy a link to this set-up")
    expect(page.get_by_role("button", name="Copied")).to_have_count(2)
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.goto(f"{sample}gear/")
    press(page, "Open the dice roller")
    expect(page.locator(".vs-history")).to_contain_text("Success")


def test_a_broken_rule_is_told(page, sample):
    page.goto(f"{sample}#roll=tally%20level%3D1%20ease%3Da,b,c")
    expect(page.locator(".vs-tray .vs-refusal")).to_contain_text("Task Threshold")


def test_a_gms_own_roll_and_a_table(page, sample):
    page.goto(f"{sample}gullhaven/night-tides/")
    press(page, "read the tide")
    expect(page.get_by_role("status")).to_contain_text(re.compile("Caught|Close|Safe"))
    press(page, "d6")
    expect(page.get_by_role("status")).to_contain_text(re.compile("crabs|rowing boat|Fog|Footprints|Nets"))


def test_a_broken_download_offers_a_retry_and_nested_tables_roll(page, tmp_path):
    note = "| d1 | Find |\n|-|-|\n| 1 | 3d1 of `dice: [[A#^metal]]` |\n\n- gold\n\n^metal"
    run_cli("build", make_vault(tmp_path, {"A.md": note}), "-o", tmp_path / "site")
    with Host(tmp_path / "site") as host:
        host.cut_short = ".wasm"
        page.goto(f"{host.url}a/")
        page.locator("th .vs-roll").click()
        expect(page.get_by_text("The rules could not be fetched.")).to_be_visible()
        host.cut_short = ""
        press(page, "Try again")
        expect(page.get_by_role("status")).to_contain_text(re.compile(r"3 \(3d1\) of\s+1\s+gold"))


def test_the_keyboard_alone(new_page, sample):
    page = new_page(viewport={"width": 1280, "height": 800}, has_touch=False)
    page.goto(f"{sample}games/tags/")
    page.get_by_role("button", name="Open the dice roller").press("Enter")
    expect(page.get_by_label("Kind of roll")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", *"Sure", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("Sure helps")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Open the dice roller")).to_be_focused()
