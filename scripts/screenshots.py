"""Retakes the manual's pictures from the sample site in public/."""

import base64
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from environment import ROOT
from playwright.sync_api import Browser, Page, sync_playwright

IMAGES = ROOT / "docs" / "images"


def _open(browser: Browser, address: str, *, dark: bool = False, width: int = 390) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": 780}, color_scheme="dark" if dark else "light", reduced_motion="reduce"
    )
    page.goto(address, wait_until="networkidle")
    return page


def _roll(page: Page, faces: str) -> None:
    page.wait_for_selector(".vs-odds")
    page.locator("#vs-faces").evaluate("(box, faces) => (box.value = faces)", faces)
    page.get_by_role("button", name="Roll", exact=True).click()
    page.wait_for_selector(".vs-result")


def _take(browser: Browser, site: str) -> None:
    master = _open(browser, f"{site}gear/weapon-tags/weapon-tags-master/")
    item = _open(browser, f"{site}gear/items/boat-hook/")
    item.get_by_role("button", name="Roll with").click()
    _roll(item, "10 3 8 6 1 9")
    sheet = _open(browser, f"{site}-/sheets/?character=games/otherscape/juno-vex/", dark=True)
    for tag in ("breathes water", "eel-skin cloak", "called by the tide", "ghost in the grid"):
        sheet.get_by_role("button", name=tag, exact=True).click()
    sheet.wait_for_selector(".vs-summary .vs-chip:nth-child(4)")
    sheet.get_by_role("heading", name="Theme 1").evaluate("top => scrollBy(0, top.getBoundingClientRect().y - 70)")
    sheet.wait_for_timeout(500)
    phones = (base64.b64encode(page.screenshot()).decode() for page in (master, item, sheet))
    row = browser.new_page(viewport={"width": 1218, "height": 782})
    pictures = "".join(f'<img style="border:1px solid #888" src="data:image/png;base64,{phone}">' for phone in phones)
    row.set_content(f'<body style="margin:0;display:flex;justify-content:space-between">{pictures}')
    row.screenshot(path=IMAGES / "phones.png", omit_background=True)

    desktop = _open(browser, f"{site}-/sheets/?character=games/identity-system/ines-calloway/", width=1280)
    desktop.get_by_role("button", name="Roll Sharp").click()
    _roll(desktop, "3 4")
    desktop.screenshot(path=IMAGES / "desktop.png")


if __name__ == "__main__":
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=ROOT / "public"))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        _take(chromium, f"http://127.0.0.1:{host.server_port}/")
