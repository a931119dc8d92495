import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test import override_settings
from django.utils import timezone

from accounts import outbox
from accounts.mail import queue as mail_queue
from accounts.mail.mime import Message
from accounts.models import Letter, User
from tests.accounts.steps import at_once, call, later, member
from tests.support.smtp import hung_smtp_server

pytestmark = pytest.mark.usefixtures("plain_letters")


def reader(name="ana", **fields):
    return member(name, f"{name}@example.org", None, **fields)


def post(*users, **context):
    outbox.post("your_turn", [user.id for user in users], context)


def test_only_confirmed_addresses_with_the_switch_on_get_mail(smtp, django_assert_num_queries):
    users = [reader("ana"), reader("ben", notify_game_over=False), member("cleo")]
    users += [reader("dev", email_confirmed=False), reader("eve", notify_your_turn=False)]
    with django_assert_num_queries(2):
        post(*users, game=uuid.uuid4())
    assert Letter.objects.count() == 2
    assert (mail_queue.send_due(), mail_queue.send_due()) == (2, 0)
    assert {one["To"] for one in smtp.messages} == {"ana@example.org", "ben@example.org"}
    assert not Letter.objects.exists()


def test_a_letter_is_undone_with_its_transaction():
    ana = reader()
    with transaction.atomic():
        post(ana)
        transaction.set_rollback(True)
    assert not Letter.objects.exists()


@pytest.mark.parametrize("change", [{"notify_your_turn": False}, {"email_confirmed": False}])
def test_the_address_and_the_switch_are_checked_again_on_sending(smtp, change):
    post(reader())
    User.objects.update(**change)
    assert (mail_queue.send_due(), smtp.messages, Letter.objects.count()) == (0, [], 0)


def test_a_letter_that_went_out_of_date_while_it_waited_is_dropped(smtp):
    wordings = iter([Message("Your turn", "Play."), None])
    outbox.composer("your_turn")(lambda user, context: next(wordings))
    post(reader())
    smtp.refusals["ana@example.org"] = "451 Try later"
    assert (mail_queue.send_due(), Letter.objects.count()) == (0, 1)
    smtp.refusals.clear()
    with later(minutes=2):
        assert (mail_queue.send_due(), smtp.messages, Letter.objects.count()) == (0, [], 0)


def test_a_letter_is_sent_late_but_not_days_late(smtp):
    ana = reader()
    post(ana)
    with later(days=1):
        assert mail_queue.send_due() == 1
    post(ana)
    with later(days=2):
        assert (mail_queue.send_due(), Letter.objects.count()) == (0, 0)


def test_retries_back_off_and_end(smtp, caplog):
    post(reader())
    smtp.refusals["ana@example.org"] = "452 ana@example.org is full"
    waits = []
    while letter := Letter.objects.first():
        with later(seconds=(letter.due_at - timezone.now()).total_seconds() + 1):
            mail_queue.send_due()
            waits += [one.due_at - timezone.now() for one in Letter.objects.all()]
    minutes = [wait / timedelta(minutes=1) for wait in waits]
    assert minutes == [1, 2, 5, 15, 30, 60, 120, 240, 480, 480]
    ours = [record.getMessage() for record in caplog.records if record.name == "eights.mail"]
    assert ours[-1].endswith('the mail server answered 452 "ADDRESS is full". Giving up.')
    assert "ana@" not in str(ours)


def test_a_letter_that_fails_holds_up_no_other(smtp):
    outbox.composer("game_over")(lambda user, context: context["missing"])
    ana, ben = reader("ana"), reader("ben")
    smtp.refusals["ana@example.org"] = "550 No such user"
    post(ana)
    outbox.post("game_over", [ben.id], {})
    outbox.post("from_a_newer_version", [ben.id], {})
    post(ben)
    assert mail_queue.send_due() == 1
    assert {letter.kind for letter in Letter.objects.all()} == {"game_over", "from_a_newer_version"}


def test_the_letter_of_a_worker_that_died_is_sent_when_its_lease_ends(smtp):
    def die(user, context):
        raise SystemExit

    outbox.composer("your_turn")(die)
    post(reader())
    with pytest.raises(SystemExit):
        mail_queue.send_due()
    outbox.composer("your_turn")(lambda user, context: Message("Your turn", "Play."))
    assert mail_queue.send_due() == 0
    with later(minutes=5):
        assert mail_queue.send_due() == 1


@pytest.mark.django_db(transaction=True)
def test_six_workers_send_each_letter_once(smtp):
    ana = reader()
    for number in range(40):
        post(ana, subject=str(number))
    assert sum(at_once([mail_queue.send_due] * 6)) == 40
    assert sorted(int(message["Subject"]) for message in smtp.messages) == list(range(40))


def test_a_hung_server_costs_one_timeout_and_loses_nothing(smtp):
    post(reader("ana"), reader("ben"), reader("cleo"))
    with hung_smtp_server() as hung, override_settings(**hung.settings, EMAIL_TIMEOUT=0.2):
        assert mail_queue.send_due() == 0
    assert sorted(letter.attempts for letter in Letter.objects.all()) == [0, 0, 1]
    with later(minutes=1):
        assert mail_queue.send_due() == 3


@pytest.mark.django_db(transaction=True)
def test_no_lock_is_held_while_the_server_hangs():
    ana = reader()
    post(ana)
    with (
        hung_smtp_server() as hung,
        override_settings(**hung.settings),
        ThreadPoolExecutor(1) as worker,
    ):
        sending = worker.submit(mail_queue.send_due)
        worker.submit(lambda: connection.close())
        with hung.accept():
            assert mail_queue.send_due() == 0
            assert call("PATCH", "me/", ana.token, notify={"report": False}).status_code == 200
            assert Letter.objects.update(context={"still": "writable"}) == 1
            assert not sending.done()
        assert sending.result() == 0
