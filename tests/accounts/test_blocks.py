import pytest

from accounts.models import Block, User
from accounts.profile import blocks
from tests.accounts.steps import call, faulty_fields, member, refusal


@pytest.fixture
def ana():
    return member()


def block(user, name):
    return call("POST", "me/blocks/", user.token, username=name)


def listed(user):
    page = call("GET", "me/blocks/?limit=100", user.token).json()
    return [one["username"] for one in page["results"]]


def test_blocking_and_unblocking_may_be_repeated(ana):
    member("Ben")
    first, again = block(ana, " ben "), block(ana, "BEN")
    assert (first.status_code, again.status_code, first.json()) == (201, 200, again.json())
    assert listed(ana) == ["Ben"]
    assert [call("DELETE", "me/blocks/bEn", ana.token).status_code for _ in range(2)] == [204, 204]
    assert listed(ana) == []


def test_the_blocked_player_can_neither_see_nor_end_the_block(ana):
    ben = member("ben")
    block(ana, "ben")
    call("DELETE", "me/blocks/ana/", ben.token)
    assert (listed(ana), listed(ben)) == (["ben"], [])


def test_only_another_player_can_be_blocked(ana):
    assert faulty_fields(block(ana, "ana")) == faulty_fields(block(ana, "nobody")) == ["username"]
    assert refusal(call("DELETE", "me/blocks/nobody/", ana.token)) == (404, "not_found")


def test_a_block_counts_in_both_directions(ana):
    ben, cleo, dev, eve = (member(name) for name in ("ben", "cleo", "dev", "eve"))
    for blocker, name in ((ana, "ben"), (cleo, "ana"), (dev, "ben"), (ana, "eve")):
        block(blocker, name)
    assert blocks.between(ana.id, (one.id for one in (ana, ben, cleo, dev))) == {ben.id, cleo.id}
    assert blocks.between(eve.id, [ana.id, ben.id]) == {ana.id}


def test_blocks_are_capped(ana, settings):
    settings.LIMITS = "blocks=1"
    for name in ("ben", "cleo"):
        member(name)
    block(ana, "ben")
    assert refusal(block(ana, "cleo")) == (409, "too_many_blocks")
    assert listed(ana) == ["ben"]


@pytest.mark.parametrize("count", [1, 100])
def test_the_list_takes_two_queries_however_long(ana, count, django_assert_num_queries):
    others = User.objects.bulk_create(User(username=f"pest{number}") for number in range(count))
    Block.objects.bulk_create(Block(blocker=ana, blocked=other) for other in others)
    with django_assert_num_queries(2):
        assert len(listed(ana)) == count
