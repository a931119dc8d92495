"""gzip, for the replies that ask for it.

A compressed reply's length shows how much of it repeats. Whoever can put text beside a secret and
watch that length can guess the secret a piece at a time, so nothing is compressed by default.
"""

import gzip
import re

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

_TAKES_GZIP = re.compile(r"\bgzip\b(?! *; *q=0(\.0*)? *(,|$))", re.IGNORECASE)
_ONE_PACKET = 1400


def takes_gzip(request: HttpRequest) -> bool:
    return bool(_TAKES_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")))


def compressed(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Only for a reply that holds no secret: no hand, token, invite code or address."""
    patch_vary_headers(response, ["Authorization", "Accept-Encoding"])
    if len(response.content) > _ONE_PACKET and takes_gzip(request):
        response.content = gzip.compress(response.content, compresslevel=1, mtime=0)
        response["Content-Encoding"] = "gzip"
    return response
