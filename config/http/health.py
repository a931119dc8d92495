from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from config.database import OUTAGES, fetch
from config.http.endpoint import reply
from config.http.problems import database_unavailable


@csrf_exempt
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        fetch("SELECT 1")
    except OUTAGES:
        return database_unavailable().response()
    return reply({"status": "ok"})
