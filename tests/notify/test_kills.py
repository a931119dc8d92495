from collections import defaultdict

import standardwebhooks

from tests.notify.listener import HANG, Listener, listening
from tests.support.decks import QUICK
from tests.support.players import ok, seat_all
from tests.support.postgres import postgres_run
from tests.support.server import eventually
from tests.support.tuning import tuned


@postgres_run
def test_what_is_still_true_arrives_after_a_killed_worker_and_a_receiver_that_was_down(new_site):
    sooner = tuned({"accounts.notify.deliveries.LEASE_SECONDS": 10})
    server = new_site(EIGHTS_WEBHOOK_NETWORKS="127.0.0.1", **sooner).serve()
    ana, ben = server.player(), server.player()
    # The server has these tables in memory from before there was any webhook.
    ending, waiting = (seat_all([ana, ben], decks=[QUICK]) for _ in range(2))
    for game in (ending, waiting):
        ben.move(game, "play", "QS")

    with listening() as hanging, Listener() as down:
        hanging.replies["/"] = HANG
        hooks = [ok(ben.post("me/webhooks/", url=at.url()), 201) for at in (hanging, down)]

        def recent(hook):
            return ok(ben.get(f"me/webhooks/{hook['id']}/deliveries/"))["results"]

        ok(ana.act(ending, "resign"))
        eventually(lambda: hanging.arrivals)
        ben.move(waiting, "play", "QH")
        version = ben.move(waiting, "play", "QD")["game"]["version"]
        eventually(lambda: recent(hooks[1])[-1]["outcome"] == "Could not connect.")
        server.children("worker")[0].kill()
        hanging.replies.clear()
        down.start()
        eventually(lambda: all(one["state"] != "pending" for h in hooks for one in recent(h)), 90)

    assert len(hanging.arrivals) >= 3, "The attempt that the kill cut short was made again."
    for hook, listener in zip(hooks, (hanging, down), strict=True):
        ids, signer = defaultdict(set), standardwebhooks.Webhook(hook["secret"])
        for arrival in listener.arrivals:
            body = signer.verify(arrival.body, arrival.headers)
            ids[body["type"], body["data"]["version"]].add(arrival.headers["webhook-id"])
        assert set(ids) == {("game_over", ana.view(ending)["version"]), ("your_turn", version)}
        assert list(map(len, ids.values())) == [1, 1]
