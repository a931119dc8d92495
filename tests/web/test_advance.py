"""The tables that the client works out between the server's views are the server's own."""

import pytest

from tests.support.players import ok, play_out, seat_all
from tests.support.postgres import sqlite_run

pytestmark = sqlite_run

ADVANCE = """async ([game, entries]) => {
    const main = document.querySelector("script[type=module]").src;
    const { advance } = await import(new URL("table/advance.js", main));
    return entries.map((entry, n) => (game = advance(game, entry, entries[n + 1])));
}"""
ROUND = ("number", "dealer", "turn", "direction", "top_card", "suit", "stock")
HOUSE = ("owed", "drawn", "reshuffles")
# Four hands of ten leave so small a stock that it runs out.
CROWDED = {"hand_size": 10, "reshuffle": True}


@pytest.mark.parametrize(
    "rules",
    [
        {"draw": "until_playable"},
        {"draw": "once_and_pass"},
        CROWDED | {"draw": "once_and_play", "penalty": "stack", "scoring": "lowest_wins"},
        CROWDED | {"penalty": "take_and_miss", "skip_rank": "7", "reverse_rank": "Q"},
    ],
)
def test_each_step_agrees_with_the_replay(server, visit, host, guest, rules):
    players = [host, guest, *(server.player() for _ in range(2 if "hand_size" in rules else 1))]
    game = seat_all(players, rules=rules | {"target_score": 1})
    play_out(players, game)
    entries = [entry for entry in host.log(game) if "round" in entry]
    steps = visit().go("rules").page.evaluate(ADVANCE, [game, entries])
    for step, entry, following in zip(steps, entries, entries[1:], strict=False):
        table = ok(host.ask(game, "replay", seq=entry["seq"]))
        assert sorted(step["you"]["hand"]) == sorted(table["seats"][0]["hand"])
        counts = [len(seat["hand"]) for seat in table["seats"]]
        assert [seat["card_count"] for seat in step["seats"]] == counts
        if "by" in following:
            for name in (*ROUND, *HOUSE):
                assert step["round"][name] == table["round"][name], entry
    assert [seat["score"] for seat in steps[-1]["seats"]] == entries[-1]["scores"]
