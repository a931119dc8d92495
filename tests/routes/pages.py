from tests.routes.callers import EVERYONE, METHODS, everyone

PAGES = {
    "GET /": EVERYONE,
    "GET /api/docs/": EVERYONE,
    "GET /api/schema/": EVERYONE,
    # Probes and scrapers are answered whatever their method.
    **{f"{method} /healthz/": EVERYONE for method in METHODS},
    **{f"{method} /metrics/": everyone(401) for method in METHODS},
}
