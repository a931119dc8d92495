"""Settings of drf-spectacular. config.settings imports them, so this imports nothing of ours."""

from typing import Any

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Crazy Eights",
    "VERSION": "1",
    "DESCRIPTION": (
        "Play Crazy Eights a turn at a time. Register with `POST /api/v1/accounts/`, then send the "
        "token as `Authorization: Bearer TOKEN`. Later releases add to this API: ignore fields, "
        "log types, enumerated values and event names that you do not know."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "POSTPROCESSING_HOOKS": [],
    "PATH_CONVERTER_OVERRIDES": {"game": {"type": "string", "format": "uuid"}},
}
