"""Coming in, the links in mail, and what surrounds every page."""

from playwright.sync_api import expect

from tests.support.players import PASSWORD, ok
from tests.web.made_up.language import translate


def tab(reader, name):
    reader.page.locator(".tabs").get_by_role("button", name=translate(name)).click()


def tour_front_page(reader, stage):
    reader.go().check()
    expect(reader.page.locator("html")).to_have_attribute("dir", "rtl")
    reader.button("Language").click()
    reader.check().page.keyboard.press("Escape")
    for name, verb, status in (("Sign up", "Create account", 400), ("Log in", "Log in", 401)):
        tab(reader, name)
        reader.field("Username").fill("?")
        reader.field("Password").fill("1")
        reader.page.locator("form").get_by_role("button", name=translate(verb)).click()
        reader.excuse(status)
        reader.check()


def tour_invitations(reader, stage):
    host = stage.player()
    table = host.create(players=3, visibility="private")
    club = ok(host.post("clubs/", name="Λέσχη"), 201)
    for kind, made in (("games", table), ("clubs", club)):
        reader.go(f"{kind}/{made['id']}?invite_code={made['invite_code']}").sees("invites you")
        reader.check()
    reader.field("Your name").fill("Ζωή")
    reader.button("Join the club").click()
    reader.sees("Λέσχη").go().sees("You are a guest").check()
    reader.go("settings").check().button("Show a login code").click()
    reader.check_dialog()
    reader.button("Log out").click()
    reader.check_dialog()
    link = ok(host.post("me/login-link/"), 201)["url"]
    reader.go(link.partition("#/")[2]).sees("It takes the place").check()


def tour_links_in_mail(reader, stage):
    reader.tolerate(400)
    reader.tolerate(403, "invitation/check")
    for route in ("enter", "reset"):
        reader.go(route).check().field("Username or e-mail").fill("1234")
        reader.button("Send me a link").click()
        reader.check()
    for route, verb in (("confirm/0", "Confirm my address"), ("unsubscribe/0", "Unsubscribe")):
        reader.go(route).check().button(verb).click()
        reader.check()
    user = f"User.objects.named({stage.player().name!r}).pk"
    reset = stage.value(f"players.reset_link(root, {user}, '1')").partition("#/")[2]
    for route in (reset, "reset/0", "enter/0", "invited/0", "provider/linked", "provider/closed"):
        reader.go(route).check()


def tour_trouble(reader, stage):
    player = stage.player()
    reader.become(player).tolerate(404)
    for route in ("nowhere", "games/0", "games/00000000-0000-0000-0000-000000000000"):
        reader.go(route).check()
    reader.page.route("**/leaderboard/*", lambda route: route.abort())
    reader.go("leaderboard").sees("The server is away").check().excuse("ERR_FAILED")
    reader.page.unroute_all()
    reader.go("rules").tolerate(403)
    stage.backstage.run(f"players.suspend(root, User.objects.named({player.name!r}).pk, None, '1')")
    reader.go().sees("Your account is suspended").sees("Log out").check()


def tour_frame(reader, stage):
    write = "Text.objects.create(kind={!r}, markdown='Νέα', changed_at=clock.now())".format
    stage.backstage.run("\n".join(map(write, ("banner", "terms", "privacy"))))
    reader.tolerate(404)
    for path in ("terms/", "nowhere/"):
        reader.page.goto(f"{reader.url}/{path}")
        reader.check()
    player = stage.player("en")
    ok(player.http.patch("me/", json={"email": "1@example.org", "password": PASSWORD}))
    player.create(players=2, bots=["easy"])
    reader.become(player).go().sees("Νέα", "#banner").sees("Choose one", ".language-question")
    reader.button("More pages").click()
    reader.check().page.keyboard.press("Escape")
    stage.backstage.run("Text.objects.all().delete()")
    reader.page.reload()
