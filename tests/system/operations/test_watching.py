"""Metrics and the request log."""

import re
from contextlib import ExitStack

import httpx
import pytest

from tests.support.players import PASSWORD, ok, play_out, refused, seat_all
from tests.support.postgres import postgres_run
from tests.support.server import Site, eventually
from tests.system.operations.manual import PAGE
from tests.system.operations.scraping import TOKEN, metric

pytestmark = postgres_run


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), EIGHTS_METRICS_TOKEN=TOKEN) as site:
        yield site.serve("--workers", "2")


def scrape(server, token):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.get(f"{server.url}/metrics", headers=headers, timeout=60, verify=False)


def clients_of(web, server):
    return [c for c in web.net_connections() if c.raddr and c.laddr.port == server.port]


def test_metrics_need_their_own_token(server):
    for token in ("", "wrong", server.player().token):
        refused(scrape(server, token), 401, "not_authenticated")


def test_metrics_add_up_over_processes_and_outlive_one(server):
    ana, webs = server.player(), server.children("web")
    opened = {"route": "api/v1/me/stream/", "status": "200"}
    with ExitStack() as streams:
        count = 0
        while count < 10 or not all(len(clients_of(web, server)) > 1 for web in webs):
            streams.enter_context(server.visit(ana).stream("me/stream/"))
            count += 1
        eventually(lambda: metric(server, "eights_held_requests") == count)
        # Each scrape is a new connection, so these come from both processes.
        assert {metric(server, "eights_requests_total", **opened) for _ in range(10)} == {count}

        webs[0].kill()
        eventually(lambda: "Starting another" in server.log)
        eventually(lambda: 0 < metric(server, "eights_held_requests") < count)
        assert metric(server, "eights_requests_total", **opened) == count
    eventually(lambda: metric(server, "eights_held_requests") == 0)


def test_the_workers_moves_are_counted_and_the_page_lists_every_metric(server):
    ana = server.player()
    game = ana.create(players=2, bots=["easy"], rules={"target_score": 1000})
    eventually(lambda: ana.view(game)["you"]["legal_moves"])
    made = sum(entry.get("by") == "bot" for entry in ana.log(game))
    eventually(lambda: metric(server, "eights_moves_total", by="bot") == made > 0)
    assert metric(server, "eights_games", status="active") == 1
    (worker,) = server.children("worker")
    worker.suspend()
    try:  # One that does not answer stands at its last figures.
        assert metric(server, "eights_moves_total", by="bot") == made
    finally:
        worker.resume()
    served = re.findall(r"^# TYPE (\w+)", scrape(server, TOKEN).text, re.MULTILINE)
    assert set(served) == set(re.findall(r"^\| `(eights_\w+)` \|", PAGE, re.MULTILINE))


def test_no_process_keeps_its_counts_in_a_file_that_a_full_or_cleaned_disk_could_take(server):
    assert metric(server, "eights_requests_total") > 0
    for process in (server.process, *server.children()):
        opened = {file.path for file in process.open_files() if file.mode != "r"}
        assert all(path.startswith(str(server.site.folder)) for path in opened), opened


def test_callers_cannot_make_up_series(server):
    client = server.client()
    client.get("made-up-route/")
    client.get("users/made-up-name/")
    assert "made-up" not in scrape(server, TOKEN).text


def test_each_request_is_logged_with_its_id(server):
    client = server.client()
    for sent, kept in (("from-the-proxy", True), ("a b ERROR forged", False)):
        id_ = client.get("me/%0Aforged", headers={"X-Request-ID": sent}).headers["X-Request-ID"]
        assert (id_ == sent) is kept
        line = f" id={id_} 127.0.0.1 GET /api/v1/me/%0Aforged 404 "
        eventually(lambda line=line: line in server.log)


def test_the_log_has_no_token_password_invite_code_or_card(server):
    ana, ben = server.player(), server.player()
    table = ana.create(visibility="private")
    ok(ben.ask(table, invite_code=table["invite_code"]))
    ben.join(table, invite_code=table["invite_code"])
    refused(ana.get("me/", token=ana.token), 400, "invalid")
    game = seat_all([ana, ben], rules={"target_score": 1})
    not_held = game["you"]["hand"][0]
    refused(ben.act(game, "moves", action="play", card=not_held), 422, "card_not_in_hand")
    end = play_out([ana, ben], game)

    last = ana.get("me/").headers["X-Request-ID"]
    eventually(lambda: last in server.log)
    secrets = [ana.token, ben.token, PASSWORD, table["invite_code"], end["fairness"]["secret"]]
    assert [secret for secret in secrets if secret in server.log] == []
    assert re.findall(r"(?<![\w%])(?:[2-9JQKA]|10)[CDHS]\b", server.log) == []
