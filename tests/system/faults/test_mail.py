import select

from tests.support.players import PASSWORD, ok, sensible
from tests.support.postgres import postgres_run
from tests.support.smtp import hung_smtp_server

pytestmark = postgres_run


def test_a_hung_mail_server_delays_no_game(new_site):
    with hung_smtp_server() as mail:
        server = new_site(EMAIL_URL=mail.url).serve()
        ana = server.player()
        for name in ("ben", "cat"):
            account = {"username": name, "password": PASSWORD, "email": f"{name}@example.org"}
            ok(server.client().post("accounts/", json=account), 201)
        with mail.accept() as first, mail.accept() as second:
            game = ana.create(players=2, bots=["easy"], max_rounds=1)
            game = play(ana, game, turns=2)
            # Every thread that sends mail was stuck from before those moves until after them.
            assert select.select([first, second], [], [], 0)[0] == []
            assert play(ana, game)["status"] == "finished"
            assert server.stop() == 0
    assert "Traceback" not in server.log


def play(player, view, turns=10_000):
    """Moves whenever the worker's bot has."""
    while turns and view["status"] == "active":
        if view["you"]["legal_moves"]:
            view, turns = player.move(view, **sensible(view))["game"], turns - 1
        else:
            ok(player.ask(view, "log", after=view["version"], wait=20))
            view = player.view(view)
    return view
