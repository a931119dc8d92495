"""A delivery as each kind of receiver takes it."""

import html
import re
from collections.abc import Callable
from typing import Any

import httpx
import standardwebhooks
from django.conf import settings
from django.utils.encoding import iri_to_uri

from accounts import outbox
from accounts.mail.mime import Message
from accounts.models.receiver import Delivery, Receiver
from accounts.notify.http import OutgoingRequest
from config import clock
from config.api.endpoint import to_json

_JSON = {"Content-Type": "application/json"}
_SUPPRESS_EMBEDS = 4
_DISCORD_PATH = re.compile(r"^/api(/v\d+)?/webhooks/(?=\d+/)")


def pack(delivery: Delivery, receiver: Receiver) -> OutgoingRequest | None:
    """What to send, or None if the notice is no longer true."""
    if receiver.format == Receiver.Format.STANDARD:
        data = outbox.describers[delivery.kind](receiver.user, delivery.context)
        return None if data is None else _signed(delivery, receiver, data)
    message = outbox.briefs[delivery.kind](receiver.user, delivery.context)
    if message is None:
        return None
    brief = message._replace(body=message.brief)
    if receiver.format == Receiver.Format.PUSH:
        from accounts.notify import push  # Only here, since cryptography takes 9 MB.

        return push.pack(receiver, brief)
    # A channel may be shared, so each message says whom it is for.
    brief = brief._replace(body=f"{receiver.user.username}: {brief.body}")
    return _for_discord(
        OutgoingRequest(receiver.url, _JSON, to_json(_CHATS[receiver.format](brief)))
    )


def _for_discord(outgoing: OutgoingRequest) -> OutgoingRequest:
    """The request as Discord wants it, if it goes there, in either format.

    With no version it would go to v6, whose Retry-After is in milliseconds. Without `wait`, a
    message that Discord fails to save is answered with success.
    """
    url = httpx.URL(outgoing.url)
    path, is_discords = _DISCORD_PATH.subn("/api/v10/webhooks/", url.path)
    if not is_discords:
        return outgoing
    return outgoing._replace(
        url=str(url.copy_with(path=path).copy_set_param("wait", "true")),
        headers=outgoing.headers
        | {"User-Agent": f"DiscordBot ({iri_to_uri(settings.PUBLIC_URL)}, 2)"},
    )


def _signed(delivery: Delivery, receiver: Receiver, data: dict[str, Any]) -> OutgoingRequest:
    event = outbox.event_of(delivery.kind)
    body = to_json({"type": event, "timestamp": delivery.created_at, "data": data})
    now, signer = clock.now(), standardwebhooks.Webhook(receiver.secret)
    headers = {
        "webhook-id": delivery.public_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(delivery.public_id, now, body.decode()),
    }
    return OutgoingRequest(receiver.url, _JSON | headers, body)


def _discord(brief: Message) -> dict[str, Any]:
    text = re.sub(r"[\\*_~`|<>\[\]]|:(?=//)", r"\\\g<0>", brief.body)
    # The angle brackets keep Discord from fetching a preview.
    content = f"{text} <{brief.url}>"
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _slack(brief: Message) -> dict[str, Any]:
    text = html.escape(f"{brief.body} {brief.url}", quote=False)
    return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


_CHATS: dict[str, Callable[[Message], dict[str, Any]]] = {
    Receiver.Format.DISCORD: _discord,
    Receiver.Format.SLACK: _slack,
}
