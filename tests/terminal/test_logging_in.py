"""Getting in, staying in, and every way of stopping."""

import json
import signal
import subprocess
import termios

import pytest

from tests.support.players import PASSWORD, ok
from tests.support.postgres import sqlite_run
from tests.support.relay import answer, serving
from tests.support.server import EIGHTS, free_port
from tests.terminal.console import save_login, saved_file

pytestmark = sqlite_run


def test_a_club_member_registers_once_and_may_be_suspended(new_site, play, tmp_path):
    site = new_site(EIGHTS_REGISTRATION="code", EIGHTS_REGISTRATION_CODE="open sesame")
    server = site.serve("--workers", "1", "--no-worker")
    console = play("--url", f"127.0.0.1:{server.port}/api/v1/")
    console.sees("Log in or register?")
    console.types("r", then="The club's code:")
    console.types("guess", then="Choose a name:")
    console.types("zoe", then="Choose a password")
    console.types(PASSWORD, then="again")
    console.types(PASSWORD, then="E-mail")
    console.types("", then="That is not the club's code.")
    console.types("open sesame", then="zoe's games")
    console.types("quit")
    assert console.status() == 0
    assert PASSWORD not in console.text
    assert saved_file(tmp_path).stat().st_mode & 0o777 == 0o600
    assert json.loads(saved_file(tmp_path).read_text())["last_url"] == server.url

    console = play()
    console.sees("zoe's games")
    suspend = "from accounts.sanctions import services as s\n"
    suspend += "s.suspend(User.objects.get(), None, '[b]Spam')"
    site.manage("shell", "-c", suspend)
    console.sees("suspended for good. The reason given: [b]Spam")
    console.sees("Log out of it?")
    console.types("n")
    assert console.status() == 1


@pytest.mark.parametrize("words", [[], ["--plain"]])
def test_a_dead_token_leads_to_a_login_and_logout_revokes_it(server, play, tmp_path, words):
    me = server.player()
    save_login(tmp_path, server.url, "expired")
    console = play("--url", server.url, *words)
    console.sees("Your login has ended.")
    for password, reply in [("not my password", "Wrong name"), (PASSWORD, "You have no games")]:
        console.sees("Log in or register?")
        console.types("l", then="Name:")
        console.types(me.name, then="Password:")
        console.types(password, then=reply)
    token = json.loads(saved_file(tmp_path).read_text())["tokens"][server.url]
    ok(server.client(token).get("me/"))
    console.types("log out", then="You are logged out.")
    assert console.status() == 0
    assert PASSWORD not in console.text
    assert token not in saved_file(tmp_path).read_text()
    assert server.client(token).get("me/").status_code == 401


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda child: child.sendintr(), 130),
        (lambda child: child.sendeof(), 0),
        (lambda child: child.kill(signal.SIGTERM), 143),
    ],
    ids=["ctrl-c", "ctrl-d", "sigterm"],
)
def test_stopping_puts_the_terminal_back(server, play_as, stop, status):
    console = play_as(server.player(), server.url)
    assert not console.child.getecho()
    stop(console.child)
    while console.read():
        pass
    modes = termios.tcgetattr(console.child.child_fd)[3]
    assert modes & termios.ECHO
    assert modes & termios.ICANON
    assert console.raw.rindex("\x1b[?25h") > console.raw.rindex("\x1b[?25l")
    assert console.status() == status


def test_commands_may_come_from_a_pipe(server, tmp_path):
    save_login(tmp_path, server.url, server.player().token)
    done = subprocess.run(
        [EIGHTS, "play", "--url", server.url],
        input=b"\xff\xfe\nbots 1\nrules",
        env={"XDG_CONFIG_HOME": str(tmp_path)},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Your hand: " in done.stdout
    assert b"Be the first to 100 points." in done.stdout
    assert b"\x1b" not in done.stdout


def test_a_server_that_is_down(play):
    console = play("--url", f"127.0.0.1:{free_port()}")
    console.sees("does not answer.")
    assert console.status() == 1


@pytest.mark.parametrize(
    ("status", "content", "headers", "sentence"),
    [
        (200, b"<html>Welcome</html>", {}, "not as a Crazy Eights server"),
        (200, b'{"hello": 1}', {}, "not as a Crazy Eights server"),
        (404, b"[]", {}, "not as a Crazy Eights server"),
        (502, b"Bad gateway", {}, "out of order"),
        (301, b"", {"Location": "/elsewhere"}, "redirects to /elsewhere"),
        (200, b'{"registration": "open"}', {}, "cannot read the server's answer"),
    ],
)
def test_something_that_is_not_this_server(play, tmp_path, status, content, headers, sentence):
    with serving(lambda request: answer(request, status, content, **headers)) as url:
        save_login(tmp_path, url, "token")
        console = play("--url", url)
        console.sees(sentence)
        assert console.status() == 1


def test_a_guest_is_warned_before_a_link_replaces_the_login_and_may_keep_it(server, play):
    other = server.player()
    link = ok(other.post("me/login-link/"), 201)["url"]
    console = play("--url", server.url, "--plain")
    console.sees("Log in or register?")
    console.types("g", then="Your name:")
    console.types("[b]Zoë", then="deleted after 90 days")
    console.types("logout", then="for good")
    console.types("n")
    console.types("stats", then="[b]Zoë (@guest-")
    console.types("quit")
    assert console.status() == 0

    console = play("--url", link, "--plain")
    console.sees(f"Log in as {other.name} instead?")
    console.types("n", then="You have no games")
    console.types(f"keep {other.name}z", then="Choose a password")
    console.types(PASSWORD, then="again")
    console.types(PASSWORD, then=f"You are now called {other.name}z.")
    console.types("logout")
    assert console.status() == 0

    console = play("--plain")
    console.sees("Log in or register?")
    console.types(link, then="You have no games")
    console.types("stats", then=other.name)
