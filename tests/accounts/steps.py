"""What the tests of accounts do again and again."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import patch

from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.auth import tokens
from accounts.mail import queue as mail_queue
from accounts.models import User
from tests.support.players import PASSWORD, handler, refused

NEW_PASSWORD = "an eight is always wild"
HOME, ELSEWHERE = "192.0.2.1", "198.51.100.7"


def visitor(address):
    client = Client(REMOTE_ADDR=address)
    client.handler = handler()
    return client


def call(method, route, token=None, address=HOME, headers=None, **body):
    headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
    url = route if route.startswith("http") else f"/api/v1/{route}"
    return visitor(address).generic(
        method, url, json.dumps(body) if body else "", "application/json", headers=headers
    )


def follow(route, token, **body):
    """Send a token that came by mail."""
    return visitor(HOME).post(f"/api/v1/{route}", {"token": token, **body}, "application/json")


def member(name="ana", email="", password=PASSWORD, **fields):
    """An account with `.token`. Its address, if it has one, is confirmed."""
    fields = {"email": email, "email_confirmed": bool(email)} | fields
    user = User.objects.create_user(name, password, **fields)
    user.token = tokens.issue(user)[1]
    return user


def log_in(name="ana", password=PASSWORD, **options):
    return call("POST", "auth/login/", username=name, password=password, **options)


def works(token):
    return call("GET", "me/tokens/", token).status_code == 200


def refusal(response):
    assert response["Content-Type"] == "application/problem+json", response.content
    return response.status_code, response.json()["code"]


def faulty_fields(response):
    return list(refused(response, 400, "invalid")["errors"])


def text_of(message):
    return message.get_content().replace("\r\n", "\n")


def token_in(message, page):
    return re.search(rf"/#/{page}/(\S+)\n", text_of(message))[1]


def mailed_token(smtp, page):
    assert mail_queue.send_due() == 1
    return token_in(smtp.messages[-1], page)


def later(**span):
    """Stops the clock that far ahead."""
    return patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(**span))


def at_once(jobs):
    """What each job gives when all start together, on threads with a connection each."""
    start = threading.Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
