"""Accounts on real servers, with a real worker and a real mail server."""

import re
from functools import partial

from tests.accounts.steps import NEW_PASSWORD, PASSWORD, at_once, token_in
from tests.support.players import ok, refused
from tests.support.server import eventually


def test_mailed_links_work_when_the_worker_has_another_secret_key(new_site, smtp):
    site = new_site(EMAIL_URL=smtp.url)
    server = site.serve("--workers", "1", "--no-worker")
    worker = site.worker(EIGHTS_SECRET_KEY="the worker's own")
    ana, anyone = server.player("ana"), server.client()
    ok(ana.http.patch("me/", json={"email": "ana@example.org", "password": PASSWORD}))
    confirm = token_in(smtp.wait_for("ana@example.org", "confirm"), "confirm")
    ok(anyone.post("auth/confirm-email", json={"token": confirm}), 204)

    server.player("ben").create(players=2, invite=["ana"])
    invitation = smtp.wait_for("ana@example.org", "invites")
    one_click = re.search(r"/api/v1/(\S+)>", invitation["List-Unsubscribe"])[1]
    ok(anyone.post(one_click, data={"List-Unsubscribe": "One-Click"}))
    assert ok(ana.get("me/"))["notify"]["invitation"] is False

    ok(anyone.post("auth/password-reset/", json={"username": "ana"}), 202)
    reset = token_in(smtp.wait_for("ana@example.org", "reset"), "reset")
    change = {"token": reset, "password": NEW_PASSWORD}
    ok(anyone.post("auth/password-reset/confirm/", json=change), 204)
    refused(ana.get("me/"), 401, "not_authenticated")

    eventually(lambda: "/auth/password-reset/confirm/ 204" in server.log)
    secrets = (ana.token, confirm, token_in(invitation, "unsubscribe"), reset, NEW_PASSWORD)
    assert [secret for secret in secrets if secret in server.log + worker.log] == []


def test_eighty_guesses_at_once_on_two_servers_get_ten_tries(new_site):
    site = new_site(EIGHTS_RATE_LIMITS="on")
    servers = [site.serve("--workers", "1", "--no-worker") for _ in range(2)]
    servers[0].player("ana")

    def guess(server, number):
        with server.client() as client:
            body = {"username": "ana", "password": f"guess {number}"}
            return client.post("auth/login/", json=body).status_code

    statuses = at_once([partial(guess, servers[number % 2], number) for number in range(80)])
    assert statuses.count(401) == 10
    # A busy machine may turn some away before it counts them.
    assert set(statuses) - {503} == {401, 429}
