import select

from tests.faults.crowd import Crowd
from tests.support.players import PASSWORD, ok
from tests.support.postgres import sqlite_run
from tests.support.smtp import hung_smtp_server

pytestmark = sqlite_run


def test_a_hung_mail_server_delays_no_game(new_site):
    with hung_smtp_server() as mail:
        server = new_site(EMAIL_URL=mail.url).serve()
        crowd = Crowd(server, pairs=1)
        for name in ("ana", "ben", "cat", "dan"):
            account = {"username": name, "password": PASSWORD, "email": f"{name}@example.org"}
            ok(server.client().post("accounts/", json=account), 201)
        with mail.accept() as first, mail.accept() as second:
            crowd.plays_on()
            # Every thread that sends mail was stuck from before those moves until after them.
            assert select.select([first, second], [], [], 0)[0] == []
            crowd.finishes_with_nothing_lost()
            assert server.stop() == 0
