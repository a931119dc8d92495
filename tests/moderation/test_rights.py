import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management.sql import emit_post_migrate_signal

from accounts.models import AuditEntry, User
from games.moderation import guards
from games.moderation.services import rights
from tests.moderation.desk import Desk, game_page, last_audit, user_page


def permission(codename):
    return Permission.objects.get(codename=codename).pk


@pytest.fixture
def group(db):
    return Group.objects.get(name="Moderators")


def test_migrating_makes_the_group_without_hidden_cards(group):
    assert set(group.permissions.values_list("codename", flat=True)) == {
        *("view_game", "view_chatmessage", "view_report", "view_user", "view_auditentry"),
        *("moderate_game", "sanction_player", "hide_chatmessage", "close_report"),
    }


def test_an_administrator_s_change_to_the_group_is_audited_and_outlasts_a_migration(root, group):
    kept = list(group.permissions.exclude(codename="close_report").values_list("pk", flat=True))
    root.do(f"auth/group/{group.pk}/change/", permissions=kept)
    subject = f"group:{group.pk} permission:close_report"
    assert last_audit() == (root.user, "revoke", None, subject, "Because")
    emit_post_migrate_signal(0, False, "default")
    assert group.permissions.count() == len(kept)
    root.is_refused(f"auth/group/{group.pk}/change/", 409, "already has", permissions=kept)


def test_an_administrator_appoints_and_removes_a_moderator(root, group, ben):
    look = permission("see_hidden_cards")
    root.do(user_page(ben, "rights"), groups=[group.pk], permissions=[look], is_superuser="on")
    user = User.objects.get(username="ben")
    assert guards.may(user, guards.SEE_HIDDEN_CARDS)
    assert not user.is_superuser
    assert root.get(user_page(ben, "rights")).content.decode().count(" checked") == 2
    root.do(user_page(ben, "rights"))
    assert not User.objects.get(username="ben").is_staff
    assert list(AuditEntry.objects.order_by("id").values_list("action", "subject")) == [
        (action, subject)
        for action in ("grant", "revoke")
        for subject in (f"group:{group.pk}", "permission:see_hidden_cards")
    ]


def test_a_group_can_be_added_once(root):
    root.do("auth/group/add/", name="Readers", permissions=[permission("view_game")])
    assert "Readers None Can view game" in root.read("auth/group/")
    root.is_refused("auth/group/add/", 409, "already a group", name="Readers")


def test_no_permission_lets_a_moderator_raise_rights(mod, group, ben):
    mod.user.user_permissions.set(Permission.objects.exclude(codename="see_hidden_cards"))
    wish = {"permissions": [permission("see_hidden_cards")], "name": "Mine"}
    for path in (
        user_page(mod.player, "rights"),
        user_page(ben, "rights"),
        f"auth/group/{group.pk}/change/",
        "auth/group/add/",
    ):
        mod.is_refused(path, 403, "Only an administrator", **wish)
    assert mod.post(user_page(mod.player), is_superuser="on").status_code == 405


def test_an_administrator_s_rights_are_out_of_reach(root, player):
    for user in (root.user, player("other", is_staff=True, is_superuser=True).user):
        with pytest.raises(guards.Forbidden):
            rights.set_rights(root.user, user.pk, [], [], "Because")


def test_a_page_shows_only_what_the_viewer_s_permissions_cover(player, sample, report, ben):
    reader = player("reader", is_staff=True)
    reader.user.user_permissions.add(permission("view_game"), permission("view_user"))
    desk = Desk(reader)
    for path in (game_page(sample), user_page(ben)):
        page = desk.read(path)
        assert not [words for words in ("goat", "Rude", "Abort", "Suspend") if words in page]
    assert desk.get("games/report/").status_code == 403
    desk.is_refused(game_page(sample, "abort"), 403, "games.moderate_game")
