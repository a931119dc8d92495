"""What holds across the admin's pages."""

from uuid import UUID

import pytest
from django.contrib.auth.models import Group
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.limits.table import Rate, allowance
from accounts.models import AuditEntry, User
from accounts.sanctions import audit
from accounts.sanctions import services as sanctions
from games.chat import services as chat
from games.models import ChatMessage, Report
from games.moderation.services import appeals, reports
from tests.moderation.desk import Desk, case_page, everything, game_page, text, user_page
from tests.support.players import PASSWORD, ok

LISTS = [
    *("games/game/", "games/report/", "games/chatmessage/"),
    *("accounts/user/", "accounts/auditentry/", "auth/group/"),
]
HOSTILE = '<img src=x onerror=alert(1)>"></textarea>{{ 7|add:7 }}\n\x1b[31m\u202e{0}%s'


def test_pages_make_as_many_queries_for_many_rows_as_for_one(root, ana, settings):
    settings.RATE_LIMITS = False

    def add_one_of_each(number):
        user = User.objects.create(username=f"user{number}")
        user.groups.add(Group.objects.create(name=f"Group {number}"))
        game_id = UUID(ana.create()["id"])
        chat.say(game_id, ana.user, "hello")
        reports.file(ana.user, "A message", game_id=game_id, message=1)
        reports.file(user, "A player", username="ana")
        reports.file(ana.user, "Another case", username=user.username)
        sanctions.mute(user, None, "Why", ana.user)
        appeals.file(user, "Sorry")
        audit.record(user, "resolve_report", "Why", subject=f"report:{Report.objects.last().pk}")
        audit.record(user, "mute", "Why", user=ana.user, subject=f"game:{game_id} group:1")

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            root.read(path)
        return [query["sql"] for query in made]

    paths = [*LISTS, user_page(ana), case_page(ana), "accounts/appeal/"]
    add_one_of_each(0)
    few = {path: len(queries(path)) for path in paths}
    for number in range(1, 18):
        add_one_of_each(number)
    assert {path: len(queries(path)) for path in paths} == few
    assert not [sql for sql in queries("games/game/") if "COUNT(" in sql or "OFFSET" in sql]
    first = root.get("games/report/", status="any").context
    second = root.get("games/report/", status="any", after=first["after"]).context
    assert second["cards"][0][1]["report"].pk == first["cards"][-1][1]["report"].pk - 1


def test_hostile_text_stays_text(root, sample, ana, ben):
    # Registration refuses such a name, but the pages must not depend on that.
    User.objects.filter(username="ben").update(username="<img src=x>{0}")
    ok(ben.act(sample, "chat", text=HOSTILE), 201)
    report = ok(ana.post("reports/", reason=HOSTILE, game=sample["id"], message=1), 201)["id"]
    ben.move(sample, "play", "9S")
    root.do(user_page(ben, "suspend"), reason=HOSTILE, until="1")
    appeal = appeals.file(ben.user, HOSTILE).appeal.pk
    root.do("auth/group/add/", name="<img src=x>", reason=HOSTILE)
    paths = [
        *LISTS,
        case_page(ben),
        *(f"accounts/appeal/{page}" for page in ("", f"{appeal}/change/", f"{appeal}/grant/")),
        *(game_page(sample, page) for page in ("change", "abort", "seats/1/forfeit")),
        *(user_page(ben, page) for page in ("change", "mute", "rights")),
        *(f"games/report/{report}/{page}/" for page in ("change", "resolve")),
        f"games/chatmessage/{ChatMessage.objects.get().pk}/hide/",
    ]
    pages = [root.get(path) for path in paths]
    pages += [root.get("games/game/", q=HOSTILE), root.post(game_page(sample, "look"), HOSTILE)]
    for page in pages:
        assert "&lt;img src=x" in page.content.decode(), page.request
        assert "<img" not in page.content.decode()
        assert "default-src 'self'" in page["Content-Security-Policy"]
    assert AuditEntry.objects.get(action="suspend").reason == HOSTILE


def test_nothing_can_be_edited_or_deleted(root, sample, said, report, ben):
    root.do(user_page(ben, "mute"), until="1")
    keys = [sample["id"], report, said.pk, ben.user.pk, AuditEntry.objects.get().pk]
    before = everything()
    for path, key in zip(LISTS, [*keys, Group.objects.get().pk], strict=True):
        bulk = {"action": "delete_selected", "_selected_action": key, "post": "yes"}
        assert root.post(path, **bulk).status_code == 405
        assert root.post(f"{path}{key}/delete/", post="yes").status_code == 404
        if path != "auth/group/":
            assert root.post(f"{path}{key}/change/").status_code in (404, 405)
            assert root.post(f"{path}add/").status_code == 404
    assert everything() == before


def test_what_is_missing_is_said_to_be(mod):
    for path in (
        "games/game/00000000-0000-0000-0000-000000000000/change/",
        f"games/report/{10**30}/change/",
        "accounts/user/0/mute/",
    ):
        assert mod.get(path).status_code == 404
        assert "There is no such" in text(mod.get(path))


@pytest.mark.parametrize("wish", ["https://example.com/", "javascript:alert(1)", "/admin/\nX: y"])
def test_a_form_leads_back_only_into_the_admin(mod, ben, wish):
    assert mod.get(user_page(ben, "mute"), next=wish).context["back"] == f"/admin/{user_page(ben)}"


def test_an_act_needs_the_form_s_token(mod, ben):
    client = Client(enforce_csrf_checks=True)
    client.force_login(mod.user)
    forged = client.post(f"/admin/{user_page(ben, 'mute')}", {"reason": "x", "until": "1"})
    assert forged.status_code == 403


@pytest.mark.parametrize(
    ("path", "back"), [("auth/group/add/?next=/admin/", None), ("login/", None), ("logout/", "")]
)
def test_a_form_from_before_the_latest_login_leads_back_to_itself(root, path, back):
    client = Client(enforce_csrf_checks=True)
    old = client.get("/admin/login/").cookies["csrftoken"].value
    form = {"csrfmiddlewaretoken": old, "username": "root", "password": PASSWORD}
    assert client.post("/admin/login/", form).status_code == 302
    stale = client.post(f"/admin/{path}", form | {"name": "Others", "reason": "Because"})
    assert stale.status_code == 403
    assert "Nothing was done" in stale.text
    assert f'href="/admin/{path if back is None else back}">Open the form again' in stale.text


def test_a_locked_out_login_says_so(mod):
    def log_in(password):
        return Desk().send("POST", "login/", {"username": "mod", "password": password})

    assert log_in(PASSWORD).status_code == 302
    for _ in range(allowance(Rate.WRONG_PASSWORD).most):
        assert "correct username and password" in text(log_in("a guess"))
    page = text(log_in(PASSWORD))
    assert "Too many" in page
    assert "Try again in" in page


def test_with_the_database_down_the_answer_is_503(mod, monkeypatch):
    def down(*args):
        raise OperationalError("connection refused")

    monkeypatch.setattr(Desk.django, "raise_request_exception", False)
    with connection.execute_wrapper(down):
        replies = [mod.get(""), mod.get("games/game/")]
    for reply in replies:
        assert (reply.status_code, reply["Retry-After"]) == (503, "1")
        assert "The database is not answering" in text(reply)
