"""The programs that operators put in front of the server, and in front of Postgres."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.needs import missing
from tests.support.server import eventually, free_port
from tests.system.operations.manual import block

_NGINX = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    %s
}
"""
_PGBOUNCER = """
[databases]
* = host={url.hostname} port={url.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = {mode}
"""


@contextmanager
def nginx(port, upstream_port, certificate):
    """The operator's page's own configuration, but for its ports and the paths of its keys."""
    site = block("TLS behind a proxy", "nginx")
    for documented, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
        "/etc/ssl/cards.example.org.pem": "both.pem",
        "/etc/ssl/private/cards.example.org.key": "both.pem",
    }.items():
        assert documented in site
        site = site.replace(documented, ours)
    keys = certificate.private_key_and_cert_chain_pem.bytes().decode()
    files = {"nginx.conf": _NGINX % site, "both.pem": keys}
    with _running(["nginx", "-p", ".", "-c", "nginx.conf", "-e", "stderr"], files, port):
        yield


@contextmanager
def pgbouncer(database_url, mode):
    """Gives the URL of the same database, through the pooler."""
    url, port = urlsplit(database_url), free_port()
    files = {
        "pgbouncer.ini": _PGBOUNCER.format(url=url, port=port, mode=mode),
        "users": f'"{url.username}" ""\n',
    }
    with _running(["pgbouncer", "pgbouncer.ini"], files, port):
        yield url._replace(netloc=f"{url.username}@127.0.0.1:{port}").geturl()


@contextmanager
def _running(words, files, port):
    program = shutil.which(words[0], path=f"{os.environ['PATH']}:/usr/sbin") or missing(words[0])
    user = "nobody" if os.geteuid() == 0 else None  # PgBouncer will not run as root.
    with tempfile.TemporaryDirectory(prefix="eights-front-") as name:
        folder = Path(name)
        if user:
            shutil.chown(folder, user)
        for file, text in files.items():
            (folder / file).write_text(text)
        with (folder / "log").open("w") as log:
            process = subprocess.Popen([program, *words[1:]], cwd=folder, user=user, stderr=log)

        def listens():
            assert process.poll() is None, (folder / "log").read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            eventually(listens)
            yield
        finally:
            process.kill()
            process.wait()
