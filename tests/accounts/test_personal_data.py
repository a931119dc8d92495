"""Exporting it, erasing it, and clearing out what has expired."""

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from django.db.models import ProtectedError
from django.test import Client

from accounts.auth import passwords, tokens
from accounts.housekeeping import purge
from accounts.models import AuditEntry, Block, Counter, Letter, Link, Token, User
from accounts.personal_data.deletion import anonymise
from accounts.personal_data.export import account_data
from accounts.profile import blocks
from accounts.sanctions import audit
from accounts.sanctions import services as sanctions
from config.api.endpoint import to_json
from tests.accounts.steps import PASSWORD, call, later, log_in, member, works


@pytest.fixture
def ana():
    """An account that has left a trace in every table."""
    user = member("anastasia", "stasia@example.org", is_staff=True, is_superuser=True)
    user.groups.add(Group.objects.create(name="Stewards"))
    user.user_permissions.add(Permission.objects.first())
    tokens.issue(user, "anastasia's bot")
    blocks.block(user, member("ben").username)
    blocks.block(member("cleo"), "anastasia")
    log_in("anastasia", "wrong")
    call("POST", "auth/password-reset/", email=user.email)
    passwords.reset_link(user)
    audit.record(User.objects.named("cleo"), "suspend", "Reported by cleo", user=user)
    sanctions.suspend(user, None, "anastasia was rude")
    return user


def everything_stored():
    models = apps.get_app_config("accounts").get_models()
    return str([list(model.objects.values()) for model in models])


def test_the_export_has_ones_own_data_and_no_secret(ana):
    data = account_data(tokens.find(ana.token)[0])
    assert (data["username"], data["email"]) == ("anastasia", "stasia@example.org")
    assert [token["name"] for token in data["tokens"]] == [None, "anastasia's bot"]
    assert [block["username"] for block in data["blocks"]] == ["ben"]
    assert (data["groups"], data["suspension"]["reason"]) == (["Stewards"], "anastasia was rude")
    assert [entry["action"] for entry in data["moderation"]] == ["suspend"]
    text = to_json(data).decode()
    for private in (ana.password, ana.mail_secret, ana.tokens.first().digest, "cleo"):
        assert private not in text


def test_anonymising_leaves_nothing_personal_and_no_way_in(ana):
    assert "stasia" in everything_stored()
    anonymise(tokens.find(ana.token)[0])
    assert "stasia" not in everything_stored()
    ana.refresh_from_db()
    assert ana.deleted_at and not (ana.is_staff or ana.is_superuser or ana.has_usable_password())
    assert not ana.groups.exists() and not ana.user_permissions.exists()
    assert not any(model.objects.exists() for model in (Block, Letter, Link))
    assert not works(ana.token)
    assert AuditEntry.objects.get().user == ana


def test_the_name_is_free_again_and_any_number_of_accounts_can_go(ana):
    sanctions.lift(ana)  # The name of a suspended account is not freed.
    anonymise(ana)
    assert call("POST", "accounts/", username="Anastasia", password=PASSWORD).status_code == 201
    anonymise(User.objects.named("anastasia"))
    assert User.objects.filter(username=None).count() == 2


def test_a_user_row_cannot_be_deleted_from_under_its_history(ana):
    with pytest.raises(ProtectedError):
        ana.delete()


def test_purging_takes_what_has_expired_and_nothing_else(ana):
    Client().force_login(User.objects.named("ben"))

    def counts():
        return [model.objects.count() for model in (Token, Link, Counter, Session)]

    before = counts()
    purge()
    assert counts() == before and all(before)
    with later(days=31):
        purge()
    assert counts() == [1, 0, 0, 0]
