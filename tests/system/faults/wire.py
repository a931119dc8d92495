"""Requests written byte by byte, for what no client library would send."""

import http.client
import socket

import httpx


def connect(server, first=b""):
    link = socket.create_connection(("127.0.0.1", server.port), timeout=90)
    link.sendall(first)
    return link


def head(method, path, token="", length=0, extra=""):
    return (
        f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Length: {length}\r\n{extra}\r\n"
    ).encode()


def reply_on(link):
    response = http.client.HTTPResponse(link)
    response.begin()
    return httpx.Response(response.status, headers=response.getheaders(), content=response.read())


def has_answered(link):
    link.setblocking(False)
    try:
        link.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return False
    except ConnectionError:
        pass
    finally:
        link.settimeout(90)
    return True
