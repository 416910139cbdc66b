import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from hosting import previewing
from support import make_vault

from vaultsync._publish.preview.state import Preview


def fetch(address, **headers):
    try:
        with build_opener(ProxyHandler({})).open(Request(address, headers=headers)) as response:
            return response.read().decode()
    except HTTPError as error:
        return f"{error.code} {error.read().decode()}"


def eventually(address, text):
    while text not in (page := fetch(address)):
        time.sleep(0.05)
    return page


def test_the_preview_follows_every_kind_of_change(tmp_path):
    vault = make_vault(tmp_path, {"A.md": "![[B]] `=[[B]].n`", "B.md": "first"})
    with previewing(vault) as site:
        make_vault(tmp_path, {"B.md": "---\nn: 4711\n---\nsecond"})
        assert "second" in eventually(f"{site}a/", "4711")
        make_vault(tmp_path, {"B.md": "---\nn: 4711\npubl"})
        eventually(f"{site}b/", "Not found")
        assert "4711" not in fetch(f"{site}a/")
        (vault / "A.md").rename(vault / "C.md")
        eventually(f"{site}c/", "<h1")
        make_vault(tmp_path, {"vaultsync.toml": "[privte]"})
        eventually(f"{site}c/", "paused")
        make_vault(tmp_path, {"vaultsync.toml": 'title = "Mended"'})
        eventually(f"{site}c/", "Mended")


def test_other_devices_get_the_players_edition_without_problems(tmp_path):
    vault = make_vault(tmp_path, {"A.md": "[[Nowhere]] %% zarquel %% `dice: 1d0`", "GM Notes/map.png": "x"})
    with previewing(vault, "--audience", "gm") as site:
        own, guest = fetch(f"{site}a/"), fetch(f"{site}a/", **{"X-Forwarded-For": "192.0.2.1"})
        assert "zarquel" in own and "vs-problems" in own
        assert "zarquel" not in guest and "vs-problems" not in guest
        assert fetch(f"{site}../vault/A.md").startswith("404")


def test_an_attachment_is_served_only_while_a_public_page_uses_it(tmp_path):
    preview = Preview(make_vault(tmp_path, {"A.md": "![[map.png]]", "map.png": "x"}), "players")
    url = preview.answer("a/", False).content.decode().split('<img src="../')[1].split('"')[0]
    assert preview.answer(url, False).status == 200
    preview.update([str(make_vault(tmp_path, {"A.md": "%% ![[map.png]] %%"}) / "A.md")])
    assert preview.answer(url, False).status == 404
