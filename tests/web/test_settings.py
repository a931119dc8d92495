"""Settings with awkward contents, and slow replies."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.players import PASSWORD, ok, seat_all
from tests.support.postgres import sqlite_run
from tests.web.visitor import PHONE

pytestmark = sqlite_run


def test_long_words_do_not_widen_the_page(visit, host):
    ok(host.post("me/tokens/", name="W" * 60), 201)
    ok(host.http.patch("me/", json={"email": f"{'w' * 60}@example.org", "password": PASSWORD}))
    visitor = visit(host, PHONE).go("settings")
    visitor.check_access()
    visitor.go().check_access()


def test_going_away_first_names_the_games_that_would_end(visit, host, guest):
    seat_all([host, guest], rated=True, time_limit_seconds=86400)
    visitor = visit(host, PHONE).go("settings")
    visitor.field("Away until").fill(f"{datetime.now(UTC).date() + timedelta(days=5)}T12:00")
    visitor.button("Go away").click()
    visitor.sees(f"With {guest.name} rated", "dialog")
    assert ok(host.get("me/"))["away"]["until"] is None
    visitor.check_access()
    visitor.confirm("Go away anyway")
    expect(visitor.button("I am back")).to_be_visible()
    visitor.sees(f"With {guest.name} rated", ".time-away")
