from datetime import datetime, timedelta

import pytest
from django.core import serializers
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.auth import tokens
from accounts.models import Token
from accounts.sanctions import services as sanctions
from config.api.problems import Problem
from tests.accounts.steps import (
    NEW_PASSWORD,
    PASSWORD,
    call,
    faulty_fields,
    later,
    member,
    refusal,
    works,
)


@pytest.fixture
def ana():
    return member(email="ana@example.org")


def named(user, name="my bot", **more):
    return call("POST", "me/tokens/", user.token, name=name, **more)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nope", "Bearer ÿ", "Token {}", "{}"])
def test_anything_but_a_live_bearer_token_is_refused(ana, header):
    response = call("GET", "me/tokens/", headers={"Authorization": header.format(ana.token)})
    assert refusal(response) == (401, "not_authenticated")
    assert response["WWW-Authenticate"] == "Bearer"


def test_the_scheme_may_have_any_case(ana):
    headers = {"Authorization": f" bearer  {ana.token} "}
    assert call("GET", "me/tokens/", headers=headers).status_code == 200


def test_what_is_stored_does_not_work_as_a_token(ana):
    assert ana.token not in serializers.serialize("json", Token.objects.all())
    assert not works(Token.objects.get().digest)


def test_a_token_costs_one_read_and_the_rest_of_the_user_one_more(ana, django_assert_num_queries):
    with django_assert_num_queries(1):
        user, credential = tokens.find(ana.token)
        assert (user.id, user.username, user.suspended, user.muted) == (ana.id, "ana", False, False)
    with django_assert_num_queries(1):
        assert (user.email, user.is_staff, user.password) == (ana.email, False, ana.password)
    assert credential.token_id == Token.objects.get().id


def test_use_is_recorded_once_a_day(ana):
    counts = []
    for hours in (23, 25, 26, 48, 50):
        with later(hours=hours), CaptureQueriesContext(connection) as queries:
            assert tokens.find(ana.token)
        counts.append(len(queries))
    assert counts == [1, 2, 1, 1, 2]


def test_a_logins_token_expires_thirty_days_after_its_last_use(ana):
    for days, alive in ((29, True), (58, True), (88.1, False)):
        with later(days=days):
            assert works(ana.token) is alive


def test_a_named_token_lasts_its_days_used_or_not(ana):
    token = named(ana, days=90).json()["token"]
    for days, alive in ((89, True), (91, False)):
        with later(days=days):
            assert works(token) is alive


def test_a_named_token_is_shown_once_and_listed_without_its_secret(ana):
    made = named(ana, " <b>bot</b> ♠ ")
    assert made.status_code == 201
    body = made.json()
    assert datetime.fromisoformat(body["expires_at"]) > timezone.now() + timedelta(days=364)
    del body["token"]
    newest, login = call("GET", "me/tokens/", ana.token).json()["results"]
    assert newest == body
    assert (newest["name"], newest["current"]) == ("<b>bot</b> ♠", False)
    assert (login["name"], login["current"]) == (None, True)


@pytest.mark.parametrize("name", ["", " ", "a\nb", "\x1b[2J", "x" * 61])
def test_a_bad_name_is_refused(ana, name):
    assert faulty_fields(named(ana, name)) == ["name"]


@pytest.mark.parametrize("days", [0, 3651, 10**15, "soon"])
def test_a_bad_lifetime_is_refused(ana, days):
    assert faulty_fields(named(ana, days=days)) == ["days"]


def test_only_its_owner_can_revoke_a_token(ana):
    made, ben = named(ana).json(), member("ben")
    route = f"me/tokens/{made['id']}/"
    assert refusal(call("DELETE", route, ben.token)) == (404, "not_found")
    assert works(made["token"])
    assert call("DELETE", route, ana.token).status_code == 204
    assert not works(made["token"])
    assert refusal(call("DELETE", f"me/tokens/{10**30}/", ana.token)) == (404, "not_found")


def test_named_tokens_are_capped_and_their_making_is_limited(ana, settings):
    settings.LIMITS = "tokens=1, create_token=2/1h"
    first = named(ana).json()
    assert refusal(named(ana)) == (409, "too_many_tokens")
    call("DELETE", f"me/tokens/{first['id']}/", ana.token)
    call("DELETE", f"me/tokens/{named(ana).json()['id']}/", ana.token)
    assert refusal(named(ana)) == (429, "rate_limited")


def test_a_token_that_was_killed_during_its_request_makes_no_other(ana):
    user, credential = tokens.find(ana.token)
    ana.shut_out()
    with pytest.raises(Problem, match="revoked"):
        tokens.issue_named(user, credential.token_id, "heir", 365)


def test_a_hundred_tokens_take_as_many_queries_as_one(ana, django_assert_num_queries):
    with django_assert_num_queries(2):
        assert len(call("GET", "me/tokens/?limit=100", ana.token).json()["results"]) == 1
    for _ in range(100):
        tokens.issue(ana)
    with django_assert_num_queries(2):
        page = call("GET", "me/tokens/?limit=100", ana.token).json()
    assert len(page["results"]) == 100
    (oldest,) = call("GET", page["next"], ana.token).json()["results"]
    assert oldest["current"]


def test_usable_leaves_out_the_revoked_the_expired_and_the_suspended(django_assert_num_queries):
    now = timezone.now()
    names = ("fine", "revoked", "expired", "banned", "suspended", "served")
    made = {name: tokens.issue(member(name, password=None))[0] for name in names}
    tokens.revoke(made["revoked"].user, made["revoked"].id)
    Token.objects.filter(id=made["expired"].id).update(expires_at=now)
    sanctions.suspend(made["banned"].user, None, "Abuse")
    sanctions.suspend(made["suspended"].user, now + timedelta(hours=1), "Abuse")
    sanctions.suspend(made["served"].user, now - timedelta(seconds=1), "Abuse")
    claims = {name: tokens.Claim(token.digest, token.user_id) for name, token in made.items()}
    fine = claims["fine"]
    false = [fine._replace(digest=f"{number:064}") for number in range(9993)]
    false.append(fine._replace(user_id=claims["served"].user_id))
    with django_assert_num_queries(2):
        assert tokens.usable([*false, *claims.values()]) == {fine, claims["served"]}
        assert tokens.usable([]) == set()


def made_with(maker, **more):
    return call("POST", "me/tokens/", maker["token"], name="heir", **more).json()


def test_a_named_token_has_no_last_use_until_it_is_used(ana):
    made = named(ana).json()
    assert made["last_used_at"] is None
    listed = call("GET", "me/tokens/", made["token"]).json()["results"][0]
    assert listed["last_used_at"] >= listed["created_at"]
    assert listed["expires_at"] == made["expires_at"]


def test_a_token_expires_no_later_than_the_named_token_that_made_it(ana):
    maker = named(ana, days=2).json()
    heir = made_with(maker, days=3650)
    assert (heir["expires_at"], heir["ends_with_maker"]) == (maker["expires_at"], True)
    assert made_with(heir, days=3650)["expires_at"] == maker["expires_at"]
    assert made_with(maker, days=1)["expires_at"] < maker["expires_at"]


@pytest.mark.parametrize("by_logout", [False, True])
def test_revoking_a_token_revokes_every_generation_that_it_made(ana, by_logout):
    maker, other = named(ana).json(), named(ana).json()
    heir = made_with(maker)
    line, spared = [maker, heir, made_with(heir)], [other, made_with(other)]
    if by_logout:
        call("POST", "auth/logout/", maker["token"])
    else:
        call("DELETE", f"me/tokens/{maker['id']}/", ana.token)
    assert [works(each["token"]) for each in line + spared] == [False] * 3 + [True] * 2


def test_with_the_password_a_token_is_rotated(ana):
    old = named(ana, days=1).json()
    assert made_with(old, password="wrong")["code"] == "bad_credentials"
    new = made_with(old, password=PASSWORD, days=30)
    call("DELETE", f"me/tokens/{old['id']}/", new["token"])
    with later(days=29):
        assert (works(old["token"]), works(new["token"])) == (False, True)


def test_a_token_outlives_the_login_that_made_it(ana):
    made = named(ana).json()
    call("POST", "auth/logout/", ana.token)
    assert works(made["token"])


def test_the_token_that_sets_a_password_outlives_its_maker(ana):
    heir = made_with(named(ana).json())
    call("POST", "me/password/", heir["token"], password=PASSWORD, new_password=NEW_PASSWORD)
    assert Token.objects.get().id == heir["id"]
