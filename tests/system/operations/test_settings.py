"""Safe defaults, and what an operator is told about a mistake."""

import os
import re
import runpy
import socket
import stat

import httpx
import psutil
import pytest
from django.core.exceptions import ImproperlyConfigured

from config import cli
from config.db.sql import fetch
from tests.support.players import PASSWORD, ok, refused
from tests.support.postgres import postgres_run, sqlite_run
from tests.support.server import Site, eventually, free_port
from tests.support.tuning import tuned
from tests.system.operations.manual import PAGE, ROOT, block

WRONG = [
    ("DATABASE_URL", "mysql://eights:hunter2@localhost/eights"),
    ("DATABASE_URL", "postgres://eights:hunter2@localhost"),
    ("DATABASE_URL", "postgres://eights:hunter2@localhost:port/eights"),
    ("DATABASE_URL", "localhost"),
    ("EIGHTS_DATA_DIR", f"{os.devnull}/data"),
    ("EIGHTS_PUBLIC_URL", "cards.example.org"),
    ("EIGHTS_PUBLIC_URL", "https://example.org/cards"),
    ("EIGHTS_PUBLIC_URL", "https://example.org:port"),
    ("EIGHTS_PUBLIC_URL", "https://ana@example.org"),
    ("EIGHTS_ALLOWED_HOSTS", "https://example.org"),
    ("EIGHTS_ALLOWED_HOSTS", "example.org:8000"),
    ("EIGHTS_TRUSTED_PROXIES", "nginx"),
    ("EIGHTS_TRUSTED_PROXIES", "127.0.0.1, 10.0.0.0/33"),
    ("EIGHTS_REGISTRATION", "invite"),
    ("EIGHTS_REGISTRATION", "code"),
    ("EIGHTS_RATE_LIMITS", "false"),
    ("EIGHTS_TURN_MAIL_SECONDS", "5m"),
    ("EIGHTS_LOG_FORMAT", "xml"),
    ("EIGHTS_ADMIN_2FA", "yes"),
    ("EIGHTS_WEBHOOK_NETWORKS", "home"),
    ("EIGHTS_MAIL_FROM", "Card Club"),
    ("EMAIL_URL", "mail.example.org"),
    ("EMAIL_URL", "smtp://eights:hunter2@example.org:port"),
]


def load_settings():
    return runpy.run_path(str(ROOT / "config/settings.py"))


def last_words(process):
    """What a process said as it refused to start, which has to be one line."""
    assert process.process.wait(90) == 1, process.log
    (line,) = process.log.splitlines()
    assert line.startswith("eights: ")
    return line


@pytest.mark.parametrize(("name", "value"), WRONG)
def test_a_wrong_setting_is_named_without_its_password(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("EIGHTS_REGISTRATON", "EIGHTS_REGISTRATION"),
        ("EIGHTS_REGISTRATION_COD", "EIGHTS_REGISTRATION_CODE"),
        ("EIGHT_REGISTRATION", "EIGHTS_REGISTRATION"),
        ("eights_admin_2fa", "EIGHTS_ADMIN_2FA"),
        ("EIGHTS_TRUSTED_PROXY", "EIGHTS_TRUSTED_PROXIES"),
        ("EIGHTS_LIMIT", "EIGHTS_LIMITS"),
        ("EIGHTS_DATABASE_URL", "DATABASE_URL"),
    ],
)
def test_a_misspelt_setting_is_refused_with_its_right_name(monkeypatch, typed, meant):
    monkeypatch.setenv(typed, "hunter2")
    with pytest.raises(ImproperlyConfigured) as refusal:
        load_settings()
    assert str(refusal.value) == f"{typed} is not a setting. Write {meant}, or unset it."


def test_the_variables_of_kubernetes_and_of_clients_pass(monkeypatch):
    links = ("PORT", "PORT_8000_TCP_ADDR", "SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP")
    for service in ("EIGHTS", "EIGHTS_DB", "EIGHTS_METRICS", "EIGHTS_REGISTRATION"):
        for link in links:
            monkeypatch.setenv(f"{service}_{link}", "8000")
    monkeypatch.setenv("EIGHTS_TOKEN", "a bot's")
    monkeypatch.setenv("EIGHTS_URL", "a bot's")
    assert load_settings()["REGISTRATION"] == "open"


@pytest.mark.parametrize(
    ("url", "logged"),
    [
        *((f"http://{host}:8000", True) for host in ("127.0.0.1", "[::1]", "localhost")),
        *((f"http://{host}", False) for host in ("192.0.2.1", "localhost.example.org")),
    ],
)
def test_mail_goes_to_the_log_only_on_loopback(monkeypatch, url, logged):
    monkeypatch.setenv("EIGHTS_PUBLIC_URL", url)
    assert load_settings()["SENDS_MAIL"] is logged
    monkeypatch.setenv("EMAIL_URL", "smtp://127.0.0.1")
    assert load_settings()["SENDS_MAIL"]


def test_settings_work_as_people_type_them(monkeypatch):
    monkeypatch.setenv("EIGHTS_PUBLIC_URL", " HTTPS://Cards.Example.org:8443/ ")
    monkeypatch.setenv("EIGHTS_TRUSTED_PROXIES", "10.1.2.3/8, ::1")
    monkeypatch.setenv("EIGHTS_SECRET_KEY", "$tarts-like-a-reference")
    monkeypatch.setenv("DATABASE_URL", "postgresql://ana:%24a%40b@localhost/x?sslmode=require")
    settings = load_settings()
    database = settings["DATABASES"]["default"]
    assert settings["PUBLIC_URL"] == "https://cards.example.org:8443"
    assert settings["TRUSTED_PROXIES"] == ["10.0.0.0/8", "::1/128"]
    assert settings["SECRET_KEY"] == "$tarts-like-a-reference"
    assert (database["PASSWORD"], database["OPTIONS"]["sslmode"]) == ("$a@b", "require")


@pytest.mark.parametrize(
    ("url", "host", "port"),
    [
        ("postgres://ana:p@%2Fvar%2FRun%2Fpostgresql/cards", "/var/Run/postgresql", ""),
        ("postgres://%2Ftmp:5433/cards", "/tmp", "5433"),
        ("postgres://ana:p@//var/run/postgresql/cards", "/var/run/postgresql", ""),
        ("postgres:///cards?host=/tmp&port=5433", "/tmp", "5433"),
        ("postgres://?dbname=cards", "", ""),
        ("postgresql://ana@db:5433?dbname=cards", "db", "5433"),
        ("postgres://db/other?dbname=cards", "db", ""),
        ("pgsql://ana:p@ss@db/cards", "db", ""),
        ("postgres://one,[::1]:5433/cards?sslmode=require", "one,::1", ",5433"),
    ],
)
def test_each_form_of_a_database_url(monkeypatch, url, host, port):
    monkeypatch.setenv("DATABASE_URL", url)
    database = load_settings()["DATABASES"]["default"]
    assert (database["HOST"], str(database["PORT"]), database["NAME"]) == (host, port, "cards")


@sqlite_run
def test_sqlite_waits_for_the_disk_itself(db):
    assert (fetch("PRAGMA synchronous"), fetch("PRAGMA fullfsync")) == ([(2,)], [(1,)])


def test_the_secret_key_is_made_once_and_an_empty_one_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("EIGHTS_DATA_DIR", str(tmp_path))
    assert load_settings()["SECRET_KEY"] == load_settings()["SECRET_KEY"]
    (tmp_path / "secret_key").write_text("\n")
    with pytest.raises(ImproperlyConfigured, match="secret_key is empty"):
        load_settings()


def test_the_page_lists_every_setting_and_no_other():
    source = "".join(path.read_text() for path in (ROOT / "config").glob("*.py"))
    read = set(re.findall(r'"(EIGHTS_\w+|DATABASE_URL|EMAIL_URL)"', source))
    assert set(re.findall(r"^\| `([A-Z0-9_]+)` \|", PAGE, re.MULTILINE)) == read | {"PORT"}


@sqlite_run
@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        ("serve --port 0", "EIGHTS_REGISTRATION", "invite"),
        ("serve --port 0", "EIGHTS_LIMITS", "chat=lots"),
        ("serve", "PORT", "http"),
        ("worker", "EIGHTS_LIMITS", "chat=lots"),
        ("manage migrate", "EIGHTS_PUBLIC_URL", "cards"),
    ],
)
def test_each_command_stops_with_one_sentence(new_site, words, name, value):
    assert name in last_words(new_site().start(*words.split(), **{name: value}))


@sqlite_run
def test_a_port_in_use(new_site):
    # Even by a server that would share it, as another `eights serve` would.
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = str(taken.getsockname()[1])
        said = last_words(new_site().start("serve", "--port", port, "--workers", "2"))
    assert f"127.0.0.1:{port}: Address already in use. Choose another" in said


@sqlite_run
def test_a_database_that_cannot_be_reached(new_site):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://eights:hunter2@127.0.0.1:{deaf.getsockname()[1]}/eights"
        impatient = tuned({"config.server.migrate.PATIENCE_SECONDS": 1})
        site = new_site(DATABASE_URL=url, **impatient)
        ending = [
            site.start("serve", "--port", "0"),
            site.start("manage", "createsuperuser"),
            site.start("serve", "--port", "0", DATABASE_URL=f"{url}?ssl=true"),
        ]
        for said in map(last_words, ending):
            assert said.endswith("Check DATABASE_URL.")
            assert "hunter2" not in said


@sqlite_run
def test_a_damaged_sqlite_file(new_site):
    site = new_site()
    (site.folder / "data").mkdir()
    (site.folder / "data/eights.sqlite3").write_text("This is not SQLite. " * 100)
    assert last_words(site.start("serve", "--port", "0")).endswith("eights.sqlite3.")


@pytest.fixture(scope="module")
def first_server(tmp_path_factory):
    """On SQLite, from nothing but the page's command for an administrator."""
    with Site(tmp_path_factory.mktemp("site"), "", empty=True) as site:
        words = block("The first administrator").split()[2:]
        site.manage(*words, "--noinput", "--username", "boss", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        yield site.serve("--no-worker")


@sqlite_run
def test_a_command_on_a_new_database_says_to_migrate(new_site):
    site = new_site(empty=True)
    assert "run `eights manage migrate`" in last_words(site.start("manage", "clearsessions"))


@sqlite_run
def test_the_first_administrator_can_be_made_before_the_first_start(first_server):
    with httpx.Client(base_url=first_server.url, timeout=60, verify=False) as browser:
        csrf = browser.get("/admin/login/").cookies["csrftoken"]
        form = {"username": "boss", "password": PASSWORD, "csrfmiddlewaretoken": csrf}
        browser.post("/admin/login/", data=form)
        assert browser.get("/admin/").status_code == 200


def production():
    """The page's settings, aimed at no real database or mail server."""
    given = dict(re.findall(r"^export (\w+)=(.*)$", block("In production"), re.MULTILINE))
    nowhere = f"@127.0.0.1:{free_port()}"
    return {name: re.sub(r"@[^/]+", nowhere, value) for name, value in given.items()}


@sqlite_run
def test_check_deploy_is_clean_with_the_production_settings_only(new_site):
    words = ("check", "--deploy", "--fail-level", "WARNING")
    site = new_site()
    assert "no issues" in site.manage(*words, **production()).stdout
    warned = site.manage(*words, check=False, EIGHTS_SECRET_KEY="short").stderr
    named = ["EIGHTS_PUBLIC_URL", "EIGHTS_TRUSTED_PROXIES", "EIGHTS_SECRET_KEY", "EMAIL_URL"]
    assert re.findall(r"^\?: \(.*?\) (\w+)", warned, re.MULTILINE) == named


def test_windows_is_told_that_it_cannot_serve(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="not supported on Wind"):
        patch.setattr("sys.platform", "win32")
        cli.main(["serve"])


@postgres_run
def test_behind_a_trusted_proxy(new_site):
    site = new_site()
    server = site.serve(
        "--workers=1", "--no-worker", **production() | {"DATABASE_URL": site.database_url}
    )
    # The first address is the client's own claim, and the last is what the proxy saw.
    proxied = {"Host": "cards.example.org", "X-Forwarded-For": "192.0.2.1, 192.0.2.2"}
    plain = httpx.get(f"{server.url}/admin/login/", headers=proxied, timeout=60)
    assert plain.headers["Location"] == "https://cards.example.org/admin/login/"
    secure = httpx.get(plain.url, headers=proxied | {"X-Forwarded-Proto": "https"}, timeout=60)
    assert secure.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Secure" in secure.headers["Set-Cookie"]
    eventually(lambda: f"id={secure.headers['X-Request-ID']} 192.0.2.2 GET" in server.log)
    assert "is at https://cards.example.org/" in server.log


@sqlite_run
def test_the_defaults_are_safe(first_server):
    server, site = first_server, first_server.site
    ana = server.player()
    data = site.folder / "data"
    assert stat.S_IMODE(data.stat().st_mode) == 0o700
    for name in ("secret_key", "eights.sqlite3", "eights.sqlite3-wal"):
        assert stat.S_IMODE((data / name).stat().st_mode) == 0o600
    sockets = server.process.net_connections()
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}

    claims = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Host": "example.org"}
    response = ana.http.get("me/", headers=claims)
    ok(response)
    eventually(lambda: f"id={response.headers['X-Request-ID']} 127.0.0.1 GET" in server.log)
    refused(ana.http.get("me/", headers={"Host": "example.org"}), 400, "malformed")
    refused(ana.http.get(f"{server.url}/metrics"), 404, "not_found")
    refused(ana.http.get(f"{server.url}/no/debug/page"), 404, "not_found")
