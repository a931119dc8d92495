from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from config.api.endpoint import reply
from config.api.errors import database_read_only
from config.api.problems import database_unavailable
from config.db.sql import OUTAGES, fetch, is_postgres

_IS_READ_ONLY = "SELECT current_setting('transaction_read_only')::boolean"


@csrf_exempt
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        [(read_only,)] = fetch(_IS_READ_ONLY if is_postgres() else "SELECT 0")
    except OUTAGES:
        return database_unavailable().response()
    return database_read_only().response() if read_only else reply({"status": "ok"})
