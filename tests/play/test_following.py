"""A process that has a table works a move out from its wake-up, also through a reshuffle."""

from uuid import UUID

from games.play import fast_path
from games.store import load, recent, wakeups
from tests.support.reshuffling import SECRETS, up_to_a_reshuffle


def test_a_reshuffle_is_followed_though_its_wake_up_names_no_card(monkeypatch, ana, ben, cat, dan):
    commits, about = [], wakeups.about

    def noted(table, *rest):
        commits.append((table, about(table, *rest)))
        return commits[-1][1]

    monkeypatch.setattr(wakeups, "about", noted)
    game_id = UUID(up_to_a_reshuffle([ana, ben, cat, dan], SECRETS[0])["id"])
    (before, _), (_, wake_up) = commits[-2:]
    assert wake_up.payload.endswith('"draw",null,null]')
    recent.evict(game_id)
    recent.put(recent.Step(before, []))

    step = fast_path.follow(game_id, wakeups.read_move(wake_up.payload))

    assert step.entries[0].fields["reshuffled"]
    assert step.table.game == load.load(game_id).game
