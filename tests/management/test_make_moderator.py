import io

import pytest
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command

from accounts.models import AuditEntry, User


def run(*words):
    out = io.StringIO()
    call_command("make_moderator", *words, stdout=out)
    return out.getvalue()


def rights():
    user = User.objects.get(username="ana")
    names = ("games.close_report", "games.see_hidden_cards")
    return user.is_staff, *map(user.has_perm, names)


def test_it_appoints_once_and_without_hidden_cards(ana):
    assert "may not look at hidden cards" in run(" ANA ", "--reason", "Elected")
    assert rights() == (True, True, False)
    assert run("ana").startswith("Nothing changed.")
    entry = AuditEntry.objects.get()
    assert (entry.actor, entry.action, entry.user, entry.reason) == (
        (None, "grant", ana.user, "Elected")
    )


def test_hidden_cards_are_granted_kept_and_taken_back(ana):
    assert "may look at hidden cards" in run("ana", "--see-hidden-cards")
    run("ana")
    assert rights() == (True, True, True)
    run("ana", "--no-see-hidden-cards")
    assert rights() == (True, True, False)


def test_removing_takes_every_right(ana):
    run("ana", "--see-hidden-cards")
    assert run("ana", "--remove") == "ana is not a moderator.\n"
    assert rights() == (False, False, False)
    assert AuditEntry.objects.filter(action="revoke").count() == 2


def test_an_administrator_stays_one(player):
    player("ana", is_staff=True, is_superuser=True)
    assert "is an administrator" in run("ana", "--remove")
    assert rights() == (True, True, True)


def test_a_missing_group_is_made_again(ana):
    Group.objects.all().delete()
    run("ana")
    assert rights() == (True, True, False)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["nobody"], "no account named 'nobody'"),
        (["ana", "--reason", " "], "Give a reason"),
        (["ana", "--remove", "--see-hidden-cards"], "not allowed with"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(ana, words, why):
    with pytest.raises(CommandError, match=why):
        run(*words)
    assert rights() == (False, False, False)


def test_a_guest_is_refused(player):
    player("ana", is_guest=True)
    with pytest.raises(CommandError, match="ana is a guest"):
        run("ana")
    assert not User.objects.get().groups.exists()
    assert rights() == (False, False, False)


def test_an_account_from_the_provider_is_said_to_need_a_password(db):
    User.objects.create_user("ana")
    assert "eights manage changepassword ana" in run("ana")
