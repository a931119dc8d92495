from games.records.verify import verify
from tests.support.players import ok
from tests.support.postgres import postgres_run
from tests.support.server import eventually
from tests.tournaments.steps import games, names, read, started

STAGES = 3


@postgres_run
def test_two_workers_and_kills_between_stages_start_each_stage_once_and_whole(new_site):
    site = new_site()
    server = site.serve("--no-worker", "--workers", "1")
    workers = [site.start("worker") for _ in range(2)]
    organiser, *entrants = [server.player() for _ in range(7)]
    cup = started(organiser, entrants, stages=STAGES, table_size=2, game={"time_limit_seconds": 4})

    by_name, resigned = {entrant.name: entrant for entrant in entrants}, {}

    def keep_it_going(game):
        """A stage in which nobody does anything is the last, so someone new resigns in each."""
        stage = game["tournament"]["stage"]
        if game["status"] == "active" and stage not in resigned:
            for name in sorted(set(names(game)) - set(resigned.values()))[:1]:
                if by_name[name].act(game, "resign").is_success:
                    resigned[stage] = name

    def check_stages():
        """Whenever one looks, each stage that has begun seats everyone once."""
        played = games(organiser, cup)
        for stage in {game["tournament"]["stage"] for game in played}:
            tables = [game for game in played if game["tournament"]["stage"] == stage]
            seated = sorted(name for game in tables for name in names(game))
            assert seated == sorted(entrant.name for entrant in entrants)
        for game in played:
            keep_it_going(game)
        return played

    eventually(lambda: [game["status"] for game in check_stages()[:3]] == ["finished"] * 3, 90)
    for worker in workers:
        worker.kill()
    check_stages()
    for _ in range(2):
        site.start("worker")
    eventually(lambda: check_stages() and read(organiser, cup)["status"] == "finished", 120)
    played = check_stages()
    assert len(played) == 3 * STAGES
    # Both workers also met every time limit, and each game ended once.
    for game in played:
        verify(ok(organiser.ask(game, "record")))
    for entrant in entrants:
        assert ok(organiser.get(f"users/{entrant.name}/"))["stats"]["games"] == STAGES
