"""How the web client's files reach a browser."""

import gzip
import re
import shutil

import pytest

from games.web import assets
from tests.support.postgres import sqlite_run


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "FOLDER", shutil.copytree(assets.FOLDER, tmp_path / "web"))
    return assets.FOLDER


def linked(client):
    return re.findall(r'"(/static/[^"]+)"', client.get("/").content.decode())


def test_every_file_of_the_page_is_compressed_and_kept_for_good(client):
    assert client.get("/")["Cache-Control"] == "no-cache"
    addresses = linked(client)
    assert len({address.split("/")[3] for address in addresses}) == 1
    for address in addresses:
        response = client.get(address, headers={"Accept-Encoding": "br, gzip;q=0.5"})
        assert response["Cache-Control"] == "public, max-age=31536000, immutable"
        assert (response["Content-Encoding"], response["Vary"]) == ("gzip", "Accept-Encoding")
        assert gzip.decompress(response.content) == client.get(address).content


def test_the_page_has_one_sheet_with_all_the_others_in_it(client):
    [sheet] = [client.get(each).content for each in linked(client) if each.endswith(".css")]
    assert sheet.startswith((assets.FOLDER / "css/base.css").read_bytes())
    assert all(path.read_bytes() in sheet for path in assets.FOLDER.rglob("*.css"))


@pytest.mark.parametrize("accepted", ["", "identity", "gzip;q=0, br"])
def test_a_client_without_gzip_gets_the_plain_file(client, accepted):
    response = client.get(f"{assets.current().url}main.js", headers={"Accept-Encoding": accepted})
    assert response.content == (assets.FOLDER / "main.js").read_bytes()
    assert response["Content-Type"] == "text/javascript; charset=utf-8"


def test_one_edit_moves_every_file_and_the_old_addresses_give_nothing_new(client, folder):
    before = linked(client)
    (folder / ".main.js.swp").write_text("An editor's.")
    (folder / "main.js").touch()
    assert linked(client) == before
    (folder / "ui/dom.js").write_text("// Changed.")
    after = linked(client)
    assert not set(before) & set(after)
    assert client.get(before[0]).status_code == 404
    assert client.get(f"{assets.current().url}ui/dom.js").content == b"// Changed."
    assert client.get(f"{assets.current().url}../../../settings.py").status_code == 404


@sqlite_run
def test_a_browser_loads_one_edition_and_a_second_visit_asks_for_none_of_it(server, browser):
    with browser.new_context() as context:
        loads = []
        for _ in range(2):
            page = context.new_page()
            with page.expect_request_finished(lambda request: "rest.bundle" in request.url):
                page.goto(server.url)
            page.wait_for_selector("#page form")
            found = page.evaluate(
                "performance.getEntriesByType('resource').map(r => [r.name, r.transferSize])"
            )
            loads.append({name: size for name, size in found if re.search(r"\.(js|css)\b", name)})
    first, second = loads
    assert all(name.startswith(server.url + assets.current().url) for name in first)
    assert sum(first.values()) > 0
    assert set(second.values()) == {0}
