from playwright.sync_api import expect

from tests.support.decks import SAMPLE
from tests.support.players import PASSWORD, ok, refused, seat_all

INSULT = "<img src=x onerror=\"document.title='run'\"> you play like a goat"


def test_from_a_report_to_the_audit_log(browser, new_site):
    site = new_site()
    server = site.serve("--workers", "1", "--no-worker")
    ana, ben, _ = (server.player(name) for name in ("ana", "ben", "mod"))
    site.manage("make_moderator", "mod")
    game = seat_all([ana, ben], decks=[SAMPLE])
    ben.move(game, "play", "5H")
    ok(ben.act(game, "chat", text=INSULT), 201)
    report = ok(ana.post("reports/", reason="Rude", game=game["id"], message=1), 201)["id"]
    page, complaints = browser.new_page(), []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    expect.set_options(timeout=30_000)

    def follow(name):
        page.get_by_role("link", name=name, exact=True).first.click()

    def confirm(button, reason, done):
        page.get_by_label("Reason").fill(reason)
        page.get_by_role("button", name=button).click()
        expect(page.get_by_text(done)).to_be_visible()

    page.goto(f"{server.url}/admin/games/report/{report}/change/")
    page.get_by_label("Username").fill("mod")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.locator(".reported")).to_contain_text(INSULT)

    follow(f"Game {game['id'][:8]}")
    expect(page.locator(".happened")).to_contain_text("Entry 4 of 4: ben plays 5♥")
    page.wait_for_load_state()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".happened")).to_contain_text("Entry 3 of 4: ana deals round 1")
    expect(page.locator(".hand .back")).to_have_count(14)
    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_role("button", name="Forward").click()
    expect(page.locator(".happened")).to_contain_text("Entry 4 of 4")
    expect(page.get_by_role("button", name="Back")).to_be_in_viewport()

    follow("Hide")
    confirm("Hide the message", "An insult", "The message is hidden.")
    page.locator("#chat").get_by_role("link", name="ben").click()
    follow("Suspend")
    page.get_by_label("A week").check()
    confirm("Suspend the player", "Insults at the table", "The player is suspended.")

    follow("Audit log")
    rows = page.locator("tbody tr")
    for words in ("mod", "Suspended", "ben", "Insults at the table"):
        expect(rows.nth(0)).to_contain_text(words)
    for words in ("mod", "Hid a message", "ben", "An insult"):
        expect(rows.nth(1)).to_contain_text(words)
    assert ok(ana.ask(game, "chat"))["results"][0]["hidden"]
    assert refused(ben.ask(game), 403, "suspended")["reason"] == "Insults at the table"
    assert complaints == []
