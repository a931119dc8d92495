import re

from tests.support.players import PASSWORD, ok
from tests.support.postgres import postgres_run
from tests.support.smtp import smtp_server


@postgres_run
def test_the_worker_mails_a_confirmed_player_about_a_game(new_site):
    with smtp_server() as mail:
        server = new_site(EMAIL_URL=mail.url, EIGHTS_TURN_MAIL_SECONDS="1").serve()
        ana, ben, address = server.player(), server.player(), "ben@example.org"
        ok(ben.http.patch("me/", json={"email": address, "password": PASSWORD}))
        [token] = re.findall(r"/#/confirm/(\S+)", mail.wait_for(address, "confirm").get_content())
        assert server.client().post("auth/confirm-email/", json={"token": token}).is_success

        game = ana.create(players=2, invite=[ben.name])
        link = f"{server.url}/#/games/{game['id']}"
        assert link in mail.wait_for(address, "invites you").get_content()
        ben.join(game)
        assert link in mail.wait_for(address, "your turn").get_content()
        ok(ana.act(game, "resign"))
        assert link in mail.wait_for(address, "you won").get_content()
