"""Stands between a client and a real server, and loses replies."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


@contextmanager
def serving(handler):
    """Gives the URL of a server that answers with `handler(request)`."""

    class Handler(BaseHTTPRequestHandler):
        do_GET = do_POST = handler

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def answer(request, status, content, **headers):
    request.send_response(status)
    for name, value in headers.items():
        request.send_header(name, value)
    request.end_headers()
    request.wfile.write(content)


@contextmanager
def losing_replies(server, ending, times=1):
    """The server acts on the first POSTs to such a path, and the client never hears.

    Gives the URL to use, and a list that collects the key and body of every POST to that path.
    """
    posts = []

    def relay(request):
        body = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        headers = dict(request.headers)
        reply = http.request(
            request.command, server.url + request.path, content=body, headers=headers
        )
        if request.command == "POST" and request.path.endswith(ending):
            posts.append((request.headers["Idempotency-Key"], body))
            if len(posts) <= times:
                return
        answer(request, reply.status_code, reply.content)

    with httpx.Client(timeout=90) as http, serving(relay) as url:
        yield url, posts
