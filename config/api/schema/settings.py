"""Settings of drf-spectacular. config.settings imports them, so this imports nothing of ours."""

from typing import Any

_INTRODUCTION = """\
Play Crazy Eights a turn at a time.

**A first game.** `POST /api/v1/accounts/` gives you a token. Send it as
`Authorization: Bearer TOKEN` (on this page, press Authorize). `POST /api/v1/games/` with `bots`
deals at once. On your turn the game's `you.legal_moves` lists every move, each a ready body for
`POST /api/v1/games/{id}/moves/`. Between turns, wait on `GET /api/v1/games/{id}/log/`, on a
stream, or for a webhook.

**Requests.** An unknown field or parameter is refused by name, and null is the same as leaving
one out. A list comes a page at a time: follow `next` until it is null. An example that names a
player, a game or a link needs one of your own in its place.

**Refusals** are RFC 9457 problems. Act on `code`, and show `detail` to people. Each operation
lists its codes by status, and in `x-problem-codes`.

**Later releases add to this API.** Ignore fields, log types, enumerated values and event names
that you do not know. So an enumeration in a reply is one of the listed values or any other string,
apart from cards, suits and `action`.
"""

# Enumerations whose own names say too little outside their modules.
ENUM_NAMES = {
    "games.bots.levels.Level": "BotLevel",
    "games.engine.log.By": "MovedBy",
    "games.engine.rules.Draw": "DrawRule",
    "games.engine.rules.Eights": "EightsRule",
    "games.engine.rules.Penalty": "PenaltyRule",
    "games.engine.rules.Scoring": "ScoringRule",
    "games.models.game.Status": "GameStatus",
}

# In replies every other enumeration is open, because a later release may add values to it.
CLOSED_ENUMS = {"Action", "Card", "Suit"}

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Crazy Eights",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "DESCRIPTION": _INTRODUCTION,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {
        "deepLinking": True,
        "displayOperationId": True,
        "persistAuthorization": True,
        "validatorUrl": None,
    },
    "PREPROCESSING_HOOKS": ["config.api.schema.paths.name_files_plainly"],
    "POSTPROCESSING_HOOKS": ["games.notifications.schema.add_webhooks"],
    "PATH_CONVERTER_OVERRIDES": {"game": {"type": "string", "format": "uuid"}},
}
