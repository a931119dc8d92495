"""What the client fetches as it starts, and what it does when a page's code does not come."""

from collections import Counter

from playwright.sync_api import expect

from tests.support.players import ok
from tests.support.postgres import sqlite_run

pytestmark = sqlite_run


def test_home_needs_one_script_and_fetches_each_list_once(visit, host, guest):
    ok(host.http.post("games/", json={}), 201)
    ok(guest.http.post("games/", json={"invite": [host.name]}), 201)
    visitor, asked = visit(host, fresh=True), []
    visitor.page.clock.install()
    visitor.page.on("request", lambda request: asked.append(request.url))
    # The inbox's own list, whose arrival is news to the page.
    with visitor.page.expect_response("**/me/games/?limit=100&status=waiting%2Cactive"):
        visitor.go()
    visitor.page.wait_for_function("requestsUnderWay === 0")
    visitor.page.clock.run_for(2000)
    visitor.go("rules")
    assert [url for url, count in Counter(asked).items() if "/games/" in url and count > 1] == []
    scripts = [url.rpartition("/")[2] for url in asked if ".js" in url]
    assert scripts[:2] == ["main.bundle.js", "rest.bundle.js"]


def test_a_page_whose_code_did_not_come_opens_at_the_next_try(visit):
    visitor = visit(fresh=True)
    visitor.page.route("**/rules.bundle.js*", lambda route: route.abort())
    visitor.go("rules").sees("The server is away")
    visitor.excuse("ERR_FAILED")
    visitor.page.unroute_all()
    expect(visitor.page).to_have_title("How to play · Crazy Eights")


def test_a_page_of_an_earlier_release_loads_the_client_again(visit):
    visitor = visit(fresh=True)
    visitor.page.route("**/rules.bundle.js*", lambda route: route.fulfill(status=404), times=2)
    visitor.page.goto(f"{visitor.url}/#/rules", wait_until="commit")
    expect(visitor.page).to_have_title("How to play · Crazy Eights")
    assert visitor.page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
    visitor.excuse(404)
