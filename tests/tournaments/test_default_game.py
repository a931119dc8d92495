from io import StringIO

from django.core.management import call_command


def test_people_who_look_once_a_day_finish_the_default_game_by_hand():
    call_command("simulate_waits", "--days", "--games", "50", stdout=(printed := StringIO()))
    shares = [float(row.split()[-2].rstrip("%")) for row in printed.getvalue().splitlines()[2:]]
    assert (len(shares), min(shares) >= 90) == (5, True)
