"""Whose certificates the server trusts when it calls out."""

import ssl

import httpx


def tls_context() -> ssl.SSLContext:
    """Trusts the public authorities, the system's, and any in SSL_CERT_FILE or SSL_CERT_DIR.

    Left to themselves, httpx and OpenSSL each take that file in place of their own.
    """
    context = httpx.create_ssl_context(trust_env=False)
    context.load_default_certs()
    return context
