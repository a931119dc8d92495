"""The OpenAPI schema tells the truth, and its page needs nothing from outside."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.players import ok, play_out, seat_all
from tests.support.postgres import postgres_run, sqlite_run
from tests.support.server import EIGHTS

# Streams never end, and the others would kill the token.
LEFT_OUT = ["stream_game", "stream_my_games", "log_out", "revoke_token"]
# The server would look up whatever host names the fuzzer made up.
LEFT_OUT += ["create_webhook", "create_push_subscription"]
CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)


def test_swagger_ui_comes_from_this_server(server):
    http = server.client()
    page = http.get(f"{server.url}/api/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(assets) >= 3
    for asset in assets:
        assert asset.startswith("/static/")
        assert http.get(server.url + asset).status_code == 200


@sqlite_run
def test_swagger_ui_keeps_its_token_over_a_reload_and_its_example_works(server, browser):
    ana = server.player()
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.goto(f"{server.url}/api/docs/")
        page.locator(".auth-wrapper .authorize").click()
        page.locator(".modal-ux input").fill(ana.token)
        page.locator(".modal-ux .authorize").click()
        page.evaluate("history.replaceState(null, '', '#/games/create_game')")
        page.reload()
        # Naming every button of so long a page, again at each look, would take seconds.
        operation = page.locator("#operations-games-create_game")
        operation.get_by_role("button", name="Try it out").click()
        with page.expect_response("**/api/v1/games/") as sent:
            operation.get_by_role("button", name="Execute").click()
        assert (sent.value.status, sent.value.json()["host"]) == (201, ana.name)


@postgres_run
@pytest.mark.timeout(900)
def test_schemathesis_finds_no_500_and_no_reply_outside_the_schema(new_site, tmp_path):
    server = new_site().serve("--workers", "1")
    ana, ben = server.player(), server.player()
    games = [
        play_out([ana, ben], seat_all([ana, ben], rules={"target_score": 1}, rated=True)),
        *[seat_all([ben, ana], bots=["hard"]) for _ in range(8)],
        *[ana.create(), ana.create(invite=[ben.name]), ben.create(), ben.create(invite=[ana.name])],
    ]
    ok(ben.act(games[1], "chat", text="Hello"), 201)
    tournaments = [ok(one.post("tournaments/", name="Cup"), 201)["id"] for one in (ana, ben) * 2]
    for tournament in tournaments:
        ok(ben.post(f"tournaments/{tournament}/join/"))
    known = {
        "tournaments": tournaments,
        "games": [game["id"] for game in games],
        "names": [ana.name, ben.name],
        "url": f"{server.url}/api/v1/games/",
        "headers": {"Authorization": f"Bearer {ana.token}"},
    }
    hooks = str(Path(__file__).with_name("schema_hooks.py"))
    before = len(server.log)
    done = subprocess.run(
        [
            *(Path(EIGHTS).with_name("schemathesis"), "run"),
            f"{server.url}/api/schema/?format=json",
            *("--header", f"Authorization: Bearer {ana.token}", "--checks", CHECKS),
            *("--seed", "8", "--max-examples", "15", "--phases", "coverage,fuzzing"),
            *(word for name in LEFT_OUT for word in ("--exclude-operation-id", name)),
        ],
        cwd=tmp_path,
        env=os.environ | {"SCHEMATHESIS_HOOKS": hooks, "EIGHTS_TEST_KNOWN": json.dumps(known)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    ok(ana.get("me/"))
    assert re.search(r"POST /api/v1/games/\S+/moves/ 201", server.log[before:])
    assert "Traceback" not in server.log
