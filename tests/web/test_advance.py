"""The tables that the client works out between the server's views are the server's own."""

import pytest

from tests.support.players import ok, play_out, seat_all
from tests.support.postgres import sqlite_run

pytestmark = sqlite_run

ADVANCE = """async ([game, entries]) => {
    const main = document.querySelector("script[type=module]").src;
    const { advance } = await import(new URL("table/advance.js", main));
    return entries.map((entry) => (game = advance(game, entry)));
}"""


@pytest.mark.parametrize("draw", ["until_playable", "once_and_pass"])
def test_each_step_agrees_with_the_replay(server, visit, host, guest, draw):
    players = [host, guest, server.player()]
    game = seat_all(players, rules={"draw": draw, "target_score": 1})
    play_out(players, game)
    entries = [entry for entry in host.log(game) if "round" in entry]
    steps = visit().go("rules").page.evaluate(ADVANCE, [game, entries])
    for step, entry, following in zip(steps, entries, entries[1:], strict=False):
        table = ok(host.ask(game, "replay", seq=entry["seq"]))
        assert sorted(step["you"]["hand"]) == sorted(table["seats"][0]["hand"])
        counts = [len(seat["hand"]) for seat in table["seats"]]
        assert [seat["card_count"] for seat in step["seats"]] == counts
        if "by" in following:
            for name in ("number", "dealer", "turn", "direction", "top_card", "suit", "stock"):
                assert step["round"][name] == table["round"][name], entry
    assert [seat["score"] for seat in steps[-1]["seats"]] == entries[-1]["scores"]
