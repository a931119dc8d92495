import base64
import codecs

import pytest

from tests.support.players import InProcess, address, local_client, ok, refused
from tests.support.rows import game_rows


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        (b"{", 400, "malformed", "line 1"),
        (b"players=2", 400, "malformed", "not JSON"),
        (b"{'players': 2}", 400, "malformed", "column 2"),
        (b'{"a": "\xff\xff"}', 400, "malformed", "UTF-8"),
        (b'{"players": 1e999}', 400, "malformed", "infinity"),
        (b'{"players": NaN}', 400, "malformed", "not JSON"),
        (b'{"visibility": "\\ud800"}', 400, "malformed", "surrogate"),
        (b'{"invite": ["a\\u0000"]}', 400, "malformed", "NUL"),
        (b'{"\\u0000": 1}', 400, "malformed", "NUL"),
        (b"[" * 33 + b"]" * 33, 400, "malformed", "nested"),
        (b"[" * 2000 + b"]" * 2000, 400, "malformed", "JSON"),
        (b"[" * 32 + b"]" * 32, 400, "invalid", "object"),
        (b"null", 400, "invalid", "object"),
        (b'"text"', 400, "invalid", "object"),
        (b'{"players": ' + b"9" * 100 + b"}", 400, "invalid", "players"),
        (b'{"plyers": null}', 400, "invalid", "plyers"),
        (b" " * (64 * 1024 + 1), 413, "too_large", "64 KiB"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_body_is_refused_with_its_cause(ana, body, status, code, cause):
    before = game_rows()
    assert cause in refused(ana.http.post("games/", content=body), status, code)["detail"]
    assert game_rows() == before


@pytest.mark.parametrize(
    "body",
    [
        codecs.BOM_UTF8 + b'{"players": 2}\r\n',
        '{"players": 2}'.encode("utf-16"),
        b'{"players": 2, "rules": null, "invite": null}',
        b'{"players": 2}'.ljust(64 * 1024),
    ],
    ids=["byte-order mark", "UTF-16", "nulls", "the largest"],
)
@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain"])
def test_json_is_read_however_it_is_labelled(ana, body, kind):
    game = ok(ana.http.post("games/", content=body, headers={"Content-Type": kind}), 201)
    assert len(game["seats"]) == 2


def forged(text):
    return "cursor=" + base64.urlsafe_b64encode(text.encode()).decode()


@pytest.mark.parametrize(
    "query",
    [
        *("limit=0", "limit=101", "limit=x", "limit=1&limit=2", "colour=red", "colour="),
        *("status=lost", "your_turn=maybe", "opponent=nobody", "result=drew"),
        *(
            "since=yesterday",
            "until=9999-12-31T23:59:59-12:00",
            "updated_since=0001-01-01T00:00%2B09",
        ),
        *("cursor=%25", "cursor=é", forged("[]"), forged("7"), forged('["x", "y"]')),
        *(forged("[null, null]"), forged('["2026-01-01", 1e30]'), forged('["2026-01-01", -1]')),
    ],
)
def test_a_bad_query_is_refused_by_name(ana, query):
    problem = refused(ana.http.get(f"me/games/?{query}"), 400, "invalid")
    assert list(problem["errors"]) == [query.partition("=")[0]]


@pytest.mark.parametrize(
    "query", ["after=-1", "after=2147483648", "wait=61", "wait=nan", "wait=inf"]
)
def test_a_bad_log_query(sample, ana, query):
    refused(ana.http.get(f"{address(sample, 'log')}?{query}"), 400, "invalid")


def test_empty_parameters_are_not_given(sample, ana):
    assert len(ok(ana.http.get("me/games/?status=&your_turn=&updated_since="))["results"]) == 1


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("nowhere/", 404, "not_found"),
        ("games/7/", 404, "not_found"),
        ("games/00000000-0000-0000-0000-000000000000/", 404, "not_found"),
        ("users/%F0%9F%83%8F/", 404, "not_found"),
        ("users/a%00b/", 400, "malformed"),
        ("me/games/?opponent=%00", 400, "malformed"),
        ("reports/", 405, "method_not_allowed"),
    ],
)
def test_a_bad_address_gets_a_problem_even_from_a_browser(ana, path, status, code):
    refused(ana.http.get(path, headers={"Accept": "text/html"}), status, code)


def test_an_unknown_host_is_told_which_setting_allows_it(ana):
    problem = refused(ana.http.get("me/", headers={"Host": "cards.example"}), 400, "malformed")
    assert "EIGHTS_PUBLIC_URL" in problem["detail"]


def test_pages_on_other_origins_may_call_the_api(db):
    asked = {"Origin": "https://cards.example", "Access-Control-Request-Method": "POST"}
    allowed = local_client().options("games/", headers=asked).headers
    assert allowed["access-control-allow-origin"] == "*"
    assert {"idempotency-key", "last-event-id"} <= set(
        allowed["access-control-allow-headers"].split(", ")
    )


def test_a_fault_of_ours_is_a_problem_to_the_caller_and_a_traceback_in_the_log(
    sample, ana, monkeypatch, caplog
):
    def fail(*_):
        raise ValueError("The stock starts with 6D")

    monkeypatch.setattr("games.api.base.game_view", fail)
    monkeypatch.setattr(InProcess, "raises_faults", False)
    response = ana.ask(sample)
    refused(response, 500, "server_error")
    assert "6D" not in response.json()["detail"]
    assert "ValueError: The stock starts with 6D" in caplog.text
