import multiprocessing
import re
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from django.db import connection
from django.test import RequestFactory

from accounts import limits
from accounts.limits import Quota, Rate, table
from config.api.problems import Problem
from tests.accounts.steps import at_once, call, later, member, refusal, works


def spent(who=1, amount=1, rate=Rate.CHAT):
    return limits.try_spend(rate, who, amount) == 0


def spend_and_count(times):
    return sum(spent() for _ in range(times))


def reads_only(execute, sql, *rest):
    assert sql.split()[0] == "SELECT"
    return execute(sql, *rest)


def test_a_limit_holds_for_its_window_and_says_how_long(settings):
    settings.LIMITS = "chat=2/60s"
    with later(seconds=0):
        assert spend_and_count(3) == 2
        assert spent(who=2) and spent(rate=Rate.REPORT)
        with later(seconds=45), pytest.raises(Problem, match="in 15 seconds") as error:
            limits.spend(Rate.CHAT, 1)
        with later(seconds=60):
            assert spend_and_count(3) == 2
    response = error.value.response()
    assert (response.status_code, response["Retry-After"]) == (429, "15")


def test_a_refused_amount_spends_nothing(settings):
    settings.LIMITS = "chat=5/1m"
    amounts = (6, 3, 3, 2, 1, 0)
    assert [spent(amount=one) for one in amounts] == [False, True, False, True, False, True]


def test_spending_is_one_statement(django_assert_num_queries):
    with django_assert_num_queries(2):
        assert spend_and_count(2) == 2


@pytest.mark.django_db(transaction=True)
def test_of_eighty_calls_from_twenty_connections_ten_pass_a_limit_of_ten(settings):
    settings.LIMITS = "chat=10/1h"
    assert sum(at_once([partial(spend_and_count, 4)] * 20)) == 10


@pytest.mark.django_db(transaction=True)
@pytest.mark.process
def test_a_limit_holds_across_processes(settings):
    settings.LIMITS = "chat=10/1h"
    connection.close()
    with multiprocessing.get_context("fork").Pool(4, maxtasksperchild=1) as processes:
        assert sum(processes.map(spend_and_count, [20] * 4)) == 10


def test_ordinary_requests_are_limited_for_each_account_with_no_write(settings):
    settings.LIMITS = "request=3/1m"
    ana, ben = member("ana"), member("ben")
    with patch("accounts.limits.requests.time") as clock:
        clock.monotonic.return_value = 1000
        with connection.execute_wrapper(reads_only):
            assert [works(ana.token) for _ in range(4)] == [True, True, True, False]
        clock.monotonic.return_value = 1040
        refused = call("GET", "me/blocks/", ana.token)
        assert (refusal(refused), refused["Retry-After"]) == ((429, "rate_limited"), "20")
        assert works(ben.token)
        clock.monotonic.return_value = 1060
        assert works(ana.token)


def test_switching_limits_off_lifts_them_all(settings, django_assert_num_queries):
    settings.RATE_LIMITS, settings.LIMITS = False, "chat=1/1h, request=1/1h"
    with django_assert_num_queries(0):
        assert spend_and_count(3) == 3
    ana = member()
    assert works(ana.token)
    shown = call("GET", "me/", ana.token).json()["limits"]
    assert set(shown.pop("rates").values()) == set(shown.values()) == {None}


def test_an_operator_changes_some_limits_and_keeps_the_rest(settings):
    settings.LIMITS = " Open_Games = 200,chat=60/60s  report=3/d, export=off,streams=off,"
    assert [limits.quota(one) for one in Quota][:3] == [200, None, 120]
    rates = (Rate.CHAT, Rate.REPORT, Rate.EXPORT, Rate.REQUEST)
    assert [table.allowance(one) for one in rates] == [(60, 60), (3, 86400), None, (12000, 60)]
    call_command("check")


@pytest.mark.parametrize(
    "text",
    ["chats=1/1m", "chat", "chat=5", "chat=5/0s", "chat=5/60", "streams=5/1m", "blocks=-1"],
)
def test_a_limit_that_cannot_be_read_stops_the_start(settings, text):
    settings.LIMITS = f"open_games=5, {text}"
    with pytest.raises(SystemCheckError, match=f"EIGHTS_LIMITS .*{text.partition('=')[0]}"):
        call_command("check")


@pytest.mark.parametrize(
    ("remote", "counted"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8:0:1:aaaa::1", "2001:db8:0:1::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("", "unknown"),
    ],
)
def test_how_an_address_is_counted(remote, counted):
    assert limits.client_address(RequestFactory().get("/", REMOTE_ADDR=remote)) == counted


def test_the_manual_gives_every_limit_its_true_default():
    manual = (Path(__file__).parents[2] / "docs/accounts.md").read_text()
    listed = dict(re.findall(r"^\| `(\w+)` \| (\d\S*) \|", manual, re.MULTILINE))
    assert set(listed) == {*Rate, *Quota}
    assert table.parse(",".join(map("=".join, listed.items()))) == table.parse("")
