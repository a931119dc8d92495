"""The OpenAPI schema tells the truth, and its page needs nothing from outside."""

import re
import subprocess
from pathlib import Path

import httpx

from tests.support.players import ok, play_out, seat_all
from tests.support.server import EIGHTS

# Streams never end, long polls take their time, and the others would kill the token.
LEFT_OUT = ["stream_game", "stream_my_games", "log_out", "revoke_token"]
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
CONFIG = """
[dictionaries.games]
values = {games}
[dictionaries.names]
values = {names}
[parameters]
"query.wait" = 0
"path.username" = {{ dictionary = "names", probability = 0.8 }}
"body.username" = {{ dictionary = "names", probability = 0.8 }}
[[operations]]
include-path-regex = "^/api/v1/games/"
parameters = {{ "path.id" = {{ dictionary = "games" }}, "query.wait" = 0 }}
"""


def test_swagger_ui_comes_from_this_server(server):
    page = httpx.get(f"{server.url}/api/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(assets) >= 3
    for asset in assets:
        assert asset.startswith("/static/")
        assert httpx.get(server.url + asset).status_code == 200


def test_schemathesis_finds_no_500_and_no_reply_outside_the_schema(new_site, tmp_path):
    server = new_site().serve()
    ana, ben = server.player(), server.player()
    games = [
        play_out([ana, ben], seat_all([ana, ben], rules={"target_score": 1}, rated=True)),
        *[seat_all([ben, ana], bots=["hard"]) for _ in range(3)],
        *[ana.create(), ana.create(invite=[ben.name]), ben.create(), ben.create(invite=[ana.name])],
    ]
    ok(ben.act(games[1], "chat", text="Hello"), 201)
    config = CONFIG.format(games=[game["id"] for game in games], names=[ana.name, ben.name])
    (tmp_path / "schemathesis.toml").write_text(config)
    done = subprocess.run(
        [
            *(Path(EIGHTS).with_name("schemathesis"), "run", f"{server.url}/api/schema/"),
            *("--header", f"Authorization: Bearer {ana.token}", "--checks", CHECKS),
            *("--seed", "8", "--max-examples", "20", "--phases", "coverage,fuzzing"),
            *(word for name in LEFT_OUT for word in ("--exclude-operation-id", name)),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    ok(ana.get("me/"))
    assert re.search(r"POST /api/v1/games/\S+/moves/ 201", server.log)
    assert "Traceback" not in server.log
