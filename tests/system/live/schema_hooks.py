"""Loaded by schemathesis. Points its requests at real games, tournaments and players."""

import json
import os
import random

import httpx
import schemathesis

KNOWN = json.loads(os.environ["EIGHTS_TEST_KNOWN"])
rng = random.Random(8)
http = httpx.Client(headers=KNOWN["headers"], timeout=60)


@schemathesis.hook
def before_call(context, case, kwargs):
    if "wait" in (case.query or {}):
        case.query["wait"] = 0
    if rng.random() < 0.2:
        return
    for kind in ("games", "tournaments"):
        if case.path.startswith(f"/api/v1/{kind}/{{id}}"):
            case.path_parameters["id"] = rng.choice(KNOWN[kind])
    for values in (case.path_parameters, case.body):
        for name in ("username", "other"):
            if isinstance(values, dict) and name in values:
                values[name] = rng.choice(KNOWN["names"])
    if case.path.endswith("/moves/") and rng.random() < 0.5:
        view = http.get(KNOWN["url"] + case.path_parameters["id"]).json()
        if view.get("you") and view["you"]["legal_moves"]:
            case.body = rng.choice(view["you"]["legal_moves"])
