"""Receivers on loopback: an HTTP server that notes what it is sent, and a browser's push keys."""

import json
import secrets
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

HANG = "hang"


class Arrival(NamedTuple):
    path: str
    headers: dict
    body: bytes
    status: object

    @property
    def json(self):
        return json.loads(self.body)


class Listener(ThreadingHTTPServer):
    """Its port refuses connections until `start`.

    `replies` maps a path to a status, (status, headers) or HANG. Other paths get 204.
    """

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.arrivals, self.replies, self.released = [], {}, threading.Event()
        self._serving = threading.Thread(target=self.serve_forever, args=[0.01], daemon=True)

    def start(self):
        self.server_activate()
        self._serving.start()

    def server_close(self):
        self.released.set()
        if self._serving.is_alive():
            self.shutdown()
        super().server_close()

    def url(self, path="/", origin="http://127.0.0.1"):
        return f"{origin}:{self.server_port}{path}"

    def at(self, path):
        return [arrival for arrival in self.arrivals if arrival.path == path]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        reply = self.server.replies.get(self.path, 204)
        status, headers = reply if isinstance(reply, tuple) else (reply, {})
        sent = {name.lower(): value for name, value in self.headers.items()}
        self.server.arrivals.append(Arrival(self.path, sent, body, status))
        if status == HANG:
            self.server.released.wait()
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def listening(tls=None):
    with Listener() as listener:
        if tls:
            listener.socket = tls.wrap_socket(listener.socket, server_side=True)
        listener.start()
        yield listener


class Phone:
    """The half of a push subscription that stays in the browser."""

    def __init__(self):
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self._secret),
        }

    def read(self, arrival):
        plain = http_ece.decrypt(arrival.body, private_key=self._key, auth_secret=self._secret)
        return json.loads(plain)
