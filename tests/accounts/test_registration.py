from datetime import datetime, timedelta
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from tests.accounts.steps import PASSWORD, at_once, call, faulty_fields, log_in, member, refusal


def register(username="ana", password=PASSWORD, **more):
    return call("POST", "accounts/", username=username, password=password, **more)


def test_registering_gives_a_token_for_thirty_days():
    response = register(" Ana_8-x ")
    assert response.status_code == 201
    body = response.json()
    assert set(body) == {"username", "token", "guest", "expires_at"}
    left = datetime.fromisoformat(body["expires_at"]) - timezone.now()
    assert timedelta(days=29, hours=23) < left <= timedelta(days=30)
    assert call("GET", "me/", body["token"]).json()["username"] == body["username"] == "Ana_8-x"


@pytest.mark.parametrize(
    "name", ["", "ab", "a" * 31, "an a", "aña", "\u212aim", "<b>ana</b>", "ana\nben", ["ana"], True]
)
def test_a_bad_name_is_refused(name):
    assert faulty_fields(register(name)) == ["username"]
    assert not User.objects.exists()


def test_a_name_is_taken_in_any_case():
    member("Ana")
    assert refusal(register("aNA")) == (409, "username_taken")
    with pytest.raises(IntegrityError):
        User.objects.create_user("ANA")


@pytest.mark.django_db(transaction=True)
def test_of_six_who_race_for_a_name_one_gets_it(real_hashes):
    replies = at_once([partial(register, name) for name in ["ana", "Ana", "ANA"] * 2])
    assert sorted(reply.status_code for reply in replies) == [201] + [409] * 5
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    "password", ["", "short", "password123", "8302759184736", "anastasia1", "x y" * 86]
)
def test_a_weak_or_endless_password_is_refused(password):
    assert faulty_fields(register("anastasia", password)) == ["password"]


def test_the_password_is_stored_as_argon2id_with_owasps_parameters(real_hashes):
    register()
    assert User.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


def test_a_closed_server_takes_nobody_new_but_lets_members_in(settings):
    member("ben")
    settings.REGISTRATION = "closed"
    assert refusal(register()) == (403, "registration_closed")
    assert call("GET", "server/").json()["registration"] == "closed"
    assert log_in("ben").status_code == 200


def test_a_club_needs_its_code_and_tells_strangers_no_names(settings):
    member("ben")
    settings.REGISTRATION, settings.REGISTRATION_CODE = "code", "Trèfle 8"
    for code in (None, "", "Trèfle"):
        assert refusal(register("ben", code=code)) == (403, "registration_closed")
    assert register(code=" trèfle 8\n").status_code == 201


def test_guessing_the_code_is_limited(settings):
    settings.REGISTRATION, settings.REGISTRATION_CODE = "code", "clubs"
    settings.LIMITS = "register=3/1h"
    codes = [register(code=guess).status_code for guess in ("a", "b", "c", "clubs")]
    assert codes == [403, 403, 403, 429]


def test_a_club_of_forty_signs_up_and_logs_in_from_one_address():
    names = [f"member{number}" for number in range(40)]
    assert {register(name, email=f"{name}@example.org").status_code for name in names} == {201}
    assert {log_in(name).status_code for name in names} == {200}


def test_looking_up_a_name_uses_the_index():
    ana = member("Ana")
    with CaptureQueriesContext(connection) as queries:
        assert User.objects.named(" aNa\t") == ana
    (query,) = queries
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {query['sql']}")
        assert "user_name_in_any_case" in str(cursor.fetchall())


def test_createsuperuser_needs_no_terminal_and_no_address(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username=Root")
    call_command("createsuperuser", "--noinput", "--username=boss", "--email=boss@example.org")
    assert User.objects.filter(is_staff=True, is_superuser=True).count() == 2
    assert log_in("root").status_code == 200
    for name, complaint in (("ROOT", "already taken"), ("no spaces", "3 to 30")):
        with pytest.raises(CommandError, match=complaint):
            call_command("createsuperuser", "--noinput", f"--username={name}")
