from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from config.database import OUTAGES, fetch, is_postgres
from config.http.endpoint import reply
from config.http.errors import database_read_only
from config.http.problems import database_unavailable

_IS_READ_ONLY = "SELECT current_setting('transaction_read_only')::boolean"


@csrf_exempt
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        [(read_only,)] = fetch(_IS_READ_ONLY if is_postgres() else "SELECT 0")
    except OUTAGES:
        return database_unavailable().response()
    return database_read_only().response() if read_only else reply({"status": "ok"})
