"""A feed as the router holds it, counted against its account's quota from the view onwards."""

import threading
from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.limits import Quota, quota
from accounts.models.user import Identity
from config.api.problems import Problem
from config.api.streaming import Outlet
from games.live.feeds import Feed
from games.live.hub import hub

# The quotas guard this process's memory, so they are counted here and cost the database nothing.
_held: Counter[tuple[Quota, Identity]] = Counter()
_counting = threading.Lock()


class FeedSubscription:
    __slots__ = ("_feed", "_key")

    def __init__(self, feed: Feed, account: Identity) -> None:
        most, key = quota(feed.quota), (feed.quota, account)
        with _counting:
            if most is not None and _held[key] >= most:
                raise Problem("rate_limited", _too_many(feed.quota, most), retry_after=5)
            _held[key] += 1
        self._feed, self._key = feed, key

    def open(self, outlet: Outlet) -> None:
        self._feed.outlet = outlet
        hub.add(self._feed)

    def close(self) -> None:
        hub.discard(self._feed)
        key = self._key
        with _counting:
            _held[key] -= 1
            if not _held[key]:
                del _held[key]


def _too_many(kind: Quota, most: int) -> str:
    if kind == Quota.STREAMS:
        held = ngettext("You have {count} stream open.", "You have {count} streams open.", most)
    else:
        held = ngettext(
            "You have {count} long poll open.", "You have {count} long polls open.", most
        )
    advice = _("Close one, or follow all your games with the one stream at me/stream/.")
    return f"{held.format(count=most)} {advice}"
