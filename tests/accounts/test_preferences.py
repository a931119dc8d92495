"""The time zone, and the autoplay mode that new seats start in."""

import pytest

from tests.support.players import ok, refused


def preferences(player):
    me = ok(player.get("me/"))
    return me["timezone"], me["autoplay"]


def test_they_are_read_as_people_type_them(ana):
    assert preferences(ana) == ("UTC", "off")
    ok(ana.http.patch("me/", json={"timezone": " america/new york", "autoplay": "Forced"}))
    assert preferences(ana) == ("America/New_York", "forced")
    ok(ana.http.patch("me/", json={"autoplay": "off"}))
    assert preferences(ana) == ("America/New_York", "off")


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "../../etc/passwd", "localtime", "+01:00", 1])
def test_an_unknown_zone_is_named_and_changes_nothing(ana, zone):
    sent = ana.http.patch("me/", json={"timezone": zone, "autoplay": "forced"})
    assert list(refused(sent, 400, "invalid")["errors"]) == ["timezone"]
    assert preferences(ana) == ("UTC", "off")
