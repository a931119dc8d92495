"""Clients made by the two usual generators pass strict type checks, and play."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.docs.guides import program
from tests.support.needs import missing

pytestmark = [pytest.mark.packaging, pytest.mark.timeout(900)]

PYTHON_TOOLS = ["openapi-python-client==0.29.1", "mypy==2.5.0"]
NODE_TOOLS = [
    *("openapi-typescript@7.13.0", "openapi-fetch@0.17.0"),
    *("typescript@5.9.3", "@types/node@26.6.12"),
]
TYPE_CLAIMS = """
import type { components } from "./eights.js";
type Schemas = components["schemas"];

export const least: Schemas["NewGame"] = { bots: ["easy"] };
export const rules: Schemas["NewGame"] = { rules: { skip: false } };
// @ts-expect-error There is no such card.
export const card: Schemas["Card"] = "1S";

export function told(entry: Schemas["Entry"]): Schemas["Card"] | number {
  // @ts-expect-error Not every entry has a card.
  entry.card;
  return entry.type === "play" ? entry.card : entry.seq;
}

export const reason: Schemas["Game"]["end_reason"] = "meteor";
export const scoring: Schemas["Rules"]["scoring"] = "by_weight";
// @ts-expect-error A request takes only the values that are listed.
export const asked: Schemas["NewGame"] = { rules: { scoring: "by_weight" } };
// @ts-expect-error There will be no other action.
export const action: Schemas["LegalMove"]["action"] = "knock";
"""
UNKNOWN_ENTRY = """
from crazy_eights_client.models import Log, PassEntry, UnknownEntry
line = {"seq": 1, "at": "2026-01-31T18:00:00Z", "round": 1, "seat": 0, "by": "bot"}
entries = [line | {"type": "sneeze"}, line | {"type": "pass"}]
log = Log.from_dict({"entries": entries, "version": 2, "more": False})
assert list(map(type, log.entries)) == [UnknownEntry, PassEntry]
"""
UNKNOWN_VALUES = """
import json, sys
from crazy_eights_client import models
view = json.loads(sys.argv[1])
assert models.Game.from_dict(view).status is models.GameStatus.ACTIVE
view |= {"status": "paused", "end_reason": "meteor", "visibility": "friends"}
view["rules"] |= {"draw": "twice", "scoring": "by_weight", "skip_rank": "joker"}
view["seats"][1] |= {"bot": "genius", "state": "asleep", "forfeit_reason": "bored"}
game = models.Game.from_dict(view)
assert (game.status, game.end_reason, game.seats[1].bot) == ("paused", "meteor", "genius")
assert (game.to_dict()["rules"], game.to_dict()["seats"]) == (view["rules"], view["seats"])
line = {"seq": 1, "at": "2026-01-31T18:00:00Z", "round": 1, "seat": 0, "type": "pass", "by": "cat"}
[entry] = models.Log.from_dict({"entries": [line], "version": 1, "more": False}).entries
assert (type(entry), entry.by) == (models.PassEntry, "cat")
"""


def run(folder, *command, **env):
    done = subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    """The generator has requirements of its own, so it gets a virtualenv of its own."""
    folder = tmp_path_factory.mktemp("tools")
    run(folder, sys.executable, "-m", "venv", ".")
    run(folder, folder / "bin" / "pip", "install", "--quiet", *PYTHON_TOOLS)
    return folder / "bin"


def generate(tools, folder, *source):
    """Leaves the package crazy_eights_client in the folder."""
    words = ["generate", *source, "--output-path", ".", "--overwrite", "--fail-on-warning"]
    run(folder, tools / "openapi-python-client", *words, PATH=f"{tools}:{os.environ['PATH']}")


def plays_a_whole_game(server, folder, *command):
    player = server.player()
    printed = run(folder, *command, server.url, player.token)
    game = re.search(r"Game (\S+) is over", printed)[1]
    assert player.view(game)["end_reason"] == "target_score"
    mine = [entry for entry in player.log(game) if entry["type"] == "play" and entry["seat"] == 0]
    assert re.findall(r"Played (\S+)", printed) == [entry["card"] for entry in mine]


def test_python(server, tools, tmp_path):
    generate(tools, tmp_path, "--url", f"{server.url}/api/schema/")
    (tmp_path / "play.py").write_text(program("clients.md", "Python"))
    run(tmp_path, tools / "mypy", "--strict", "play.py", "crazy_eights_client")
    run(tmp_path, tools / "python", "-c", UNKNOWN_ENTRY)
    view = server.player().create(players=2, bots=["easy"])
    run(tmp_path, tools / "python", "-c", UNKNOWN_VALUES, json.dumps(view))
    plays_a_whole_game(server, tmp_path, tools / "python", "play.py")


def test_typescript(server, tmp_path):
    if not shutil.which("npm"):
        missing("npm")
    (tmp_path / "package.json").write_text("{}")
    (tmp_path / "play.mts").write_text(program("clients.md", "TypeScript", "ts"))
    (tmp_path / "claims.mts").write_text(TYPE_CLAIMS)
    run(tmp_path, "npm", "install", "--no-audit", "--ignore-scripts", *NODE_TOOLS)
    run(tmp_path, "npx", "openapi-typescript", f"{server.url}/api/schema/", "-o", "eights.d.ts")
    strictly = ["--strict", "--module", "nodenext", "--target", "es2022"]
    run(tmp_path, "npx", "tsc", *strictly, "play.mts", "claims.mts")
    plays_a_whole_game(server, tmp_path, "node", "play.mjs")
