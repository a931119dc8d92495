"""Installed afresh outside the checkout, in each of the ways that people install it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from functools import partial
from pathlib import Path

import httpx
import psycopg
import pytest

from config.db.postgres import capacity
from tests.languages import catalogues
from tests.support import postgres
from tests.support.needs import missing
from tests.support.players import ok, play_out, sensible
from tests.support.server import eventually
from tests.system.operations.manual import ROOT
from tests.system.operations.test_settings import last_words

pytestmark = [pytest.mark.packaging, pytest.mark.timeout(900)]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
NO_SUCH_ROUTE = "There is nothing at this address. /api/docs/ lists the routes."


def run(*words, cwd, **options):
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_conda_forge(folder, *packages):
    program = shutil.which("micromamba") or missing("micromamba")
    run(program, "create", "-qy", "-p", folder, "-c", "conda-forge", *packages, cwd="/")
    return folder


def install(folder, what, python=sys.executable, env=None):
    run(python, "-m", "venv", "venv", cwd=folder)
    run(folder / "venv/bin/pip", "install", what, cwd=folder, env=env)
    return folder / "venv/bin"


def without_gettext(folder):
    """An environment whose PATH has git, and nothing else."""
    (folder / "bin").mkdir()
    (folder / "bin/git").symlink_to(shutil.which("git"))
    return os.environ | {"PATH": str(folder / "bin")}


def serves_everything(new_site, programs, *flags):
    server = new_site(command=str(programs / "eights"), PYTHONPATH="").serve(*flags)
    where = run(programs / "python", "-I", "-c", "import games; print(games.__file__)", cwd="/")
    assert Path(where).is_relative_to(programs.parent)

    plays_a_game(server, programs)
    runs_a_tournament(server)
    serves_the_pages(server)
    speaks_each_language(server, programs)
    assert "Traceback" not in server.log
    return server


def plays_a_game(server, programs):
    ana = server.player()
    view = ana.create(bots=["easy", "medium", "hard"], rules={"target_score": 1})
    while view["status"] == "active":
        if view["you"]["legal_moves"]:
            ana.move(view, **sensible(view))
        else:
            ok(ana.ask(view, "log", after=view["version"], wait=30))
        view = ana.view(view)
    run(programs / "eights", "verify", "-", cwd="/", input=ana.ask(view, "record").text)
    run(programs / "eights", "play", "--help", cwd="/")


def runs_a_tournament(server):
    people = {each.name: each for each in (server.player() for _ in range(4))}
    ana, *_ = people.values()
    terms = {"max_rounds": 1, "turn_seconds": 600}  # On a longer clock, autoplay would race us.
    wanted = {"name": "Cup", "stages": 2, "table_size": 2, "game": terms}
    cup = f"tournaments/{ok(ana.post('tournaments/', **wanted), 201)['id']}/"
    for each in people.values():
        ok(each.post(f"{cup}join/"))
    ok(ana.post(f"{cup}start/"))
    for stage in (1, 2):
        eventually(lambda stage=stage: ok(ana.get(cup))["stage"] == stage)
        for game in ok(ana.get(f"{cup}games/", stage=stage))["results"]:
            play_out([people[seat["username"]] for seat in game["seats"]], game)
    eventually(lambda: ok(ana.get(cup))["status"] == "finished")
    assert [row["games"] for row in ok(ana.get(cup))["standings"]] == [2] * 4


def speaks_each_language(server, programs):
    for language in catalogues.TRANSLATED:
        reply = httpx.get(f"{server.url}/api/v1/nowhere/", headers={"Accept-Language": language})
        texts = catalogues.read(catalogues.path_of(language, "django"))
        assert reply.json()["detail"] == texts[NO_SUCH_ROUTE].string
        assert list(programs.parent.rglob(f"languages/locale/{language}/*/client.mo"))


def serves_the_pages(server):
    with httpx.Client(base_url=server.url, timeout=60) as browser:
        for page in ("/", "/admin/login/", "/api/docs/"):
            linked = re.findall(r'"(/static/[^"]+)"', browser.get(page).raise_for_status().text)
            assert any(path.endswith(".css") for path in linked)
            for path in linked:
                browser.get(path).raise_for_status()
        static = ROOT / "games/static"
        for file in static.rglob("[!.]*.*"):
            browser.get(f"/static/{file.relative_to(static)}").raise_for_status()

        # What a phone needs to install the client.
        address = re.search(r'rel="manifest" href="(.+?)"', browser.get("/").text)[1]
        manifest = ok(browser.get(address))
        assert manifest["display"] == "standalone"
        icons = {icon["sizes"]: browser.get(icon["src"]).content for icon in manifest["icons"]}
        assert icons["192x192"][1:4] == icons["512x512"][1:4] == b"PNG"
        assert "addEventListener" in browser.get("/service-worker.js").raise_for_status().text


def test_from_a_wheel(new_site, tmp_path):
    """By way of the sdist, which has no compiled catalogue for the wheel to copy."""
    env = without_gettext(tmp_path)
    (tmp_path / "builder").mkdir()
    builder = install(tmp_path / "builder", "build")
    run(builder / "python", "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path, env=env)
    (wheel,) = tmp_path.glob("*.whl")
    serves_everything(new_site, install(tmp_path, wheel))


def test_from_a_git_url(new_site, tmp_path):
    programs = install(tmp_path, f"git+{ROOT.as_uri()}", env=without_gettext(tmp_path))
    serves_everything(new_site, programs)


def test_on_the_newest_python(new_site, tmp_path):
    python = from_conda_forge(tmp_path / "python", "python") / "bin/python"
    assert run(python, "-V", cwd="/") != run(sys.executable, "-V", cwd="/")
    serves_everything(new_site, install(tmp_path, ROOT, python))


def test_on_the_lowest_versions_of_the_dependencies(new_site, tmp_path):
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (tmp_path / "lowest.txt").write_text("\n".join(each.replace(">=", "==") for each in needed))
    programs = install(tmp_path, "--requirement=lowest.txt")
    run(programs / "pip", "install", "--no-deps", ROOT, cwd=tmp_path)
    server = serves_everything(partial(new_site, EIGHTS_LOG_FORMAT="json"), programs)
    ok(server.player().get("me/push/key/"))
    assert all(json.loads(line)["level"] for line in server.log.splitlines())
    # What a server loads only when it first sends something.
    late = "import accounts.notify.sender, accounts.mail.backends"
    server.site.manage("shell", "--command", late)
    with postgres.Cluster() as cluster:
        plays_a_game(new_site(postgres=cluster.url, command=server.site.command).serve(), programs)


def test_the_newest_postgres_has_fewer_connections_for_us_if_it_reserves_some(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # For the user that Postgres runs as.
        programs = from_conda_forge(Path(folder, "postgres"), "postgresql") / "bin"
        monkeypatch.setattr(postgres, "programs", lambda: programs)
        with postgres.Cluster() as cluster:

            def most():
                with psycopg.connect(cluster.url) as connection:
                    return capacity.seen_from(connection).most

            before = most()
            cluster.sql("ALTER SYSTEM SET reserved_connections = 7")
            cluster.stop()
            cluster.start()
            assert most() == before - 7


def test_on_the_oldest_sqlite_and_not_on_the_one_before(new_site, tmp_path):
    # This Python was built for a later SQLite, and names functions of it that nothing calls.
    (tmp_path / "sitecustomize.py").write_text("import os, sys; sys.setdlopenflags(os.RTLD_LAZY)")

    def site_with(version):
        library = from_conda_forge(tmp_path / version, f"sqlite={version}") / "lib/libsqlite3.so.0"
        return new_site(postgres="", empty=True, LD_PRELOAD=str(library), PYTHONPATH=str(tmp_path))

    said = last_words(site_with("3.34").start("serve", "--port=0"))
    assert "has SQLite 3.34.0, and 3.35 or later is needed" in said
    server = site_with("3.35").serve()
    plays_a_game(server, Path(sys.executable).parent)
    runs_a_tournament(server)
    server.site.manage("verify_games")


def test_manage_py_needs_only_the_dependencies(tmp_path):
    programs = install(tmp_path, f"--requirement={ROOT / 'requirements.lock'}")
    env = os.environ | {"EIGHTS_DATA_DIR": str(tmp_path / "data"), "PYTHONPATH": ""}
    assert "no issues" in run(programs / "python", "manage.py", "check", cwd=ROOT, env=env)


def test_by_the_steps_of_the_dockerfile(new_site, tmp_path):
    """With no container: /opt/eights is a temporary folder, and the server stays on loopback."""
    source, target = tmp_path / "src", tmp_path / "eights"
    source.mkdir()
    sent = re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    build_stage = DOCKERFILE.split("\nFROM ")[0].replace("/opt/eights", str(target))
    for step, rest in re.findall(r"^(COPY|RUN) (.+)$", build_stage, re.MULTILINE):
        if step == "RUN":
            run("sh", "-c", rest, cwd=source, env=os.environ | {"PATH": path})
            continue
        *names, into = rest.split()
        for name in names:
            assert name in sent
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / into)
        for compiled in source.rglob("*.mo"):  # A fresh checkout has none.
            compiled.unlink()
    shutil.rmtree(source)  # The last stage has none of it.

    check, start = map(json.loads, re.findall(r"^ *CMD (.+)$", DOCKERFILE, re.MULTILINE))
    assert start[:2] == ["eights", "serve"]
    flags = [word.replace("0.0.0.0", "127.0.0.1") for word in start[2:]]
    server = serves_everything(new_site, target / "bin", *flags)
    check, env = [target / "bin" / check[0], *check[1:]], os.environ | {"PORT": str(server.port)}
    run(*check, cwd="/", env=env)
    assert server.stop() == 0
    assert subprocess.run(check, capture_output=True, env=env).returncode == 1
