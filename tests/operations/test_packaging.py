"""Installed afresh outside the checkout, in each of the ways that people install it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.operations.manual import ROOT
from tests.support.players import ok, sensible

pytestmark = [pytest.mark.packaging, pytest.mark.timeout(900)]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def run(*words, cwd, **options):
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(folder, what):
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    run(folder / "venv/bin/pip", "install", what, cwd=folder)
    return folder / "venv/bin"


def serves_everything(new_site, programs, *flags):
    server = new_site(command=str(programs / "eights"), PYTHONPATH="").serve(*flags)
    where = run(programs / "python", "-I", "-c", "import games; print(games.__file__)", cwd="/")
    assert Path(where).is_relative_to(programs.parent)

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

    with httpx.Client(base_url=server.url, timeout=60) as browser:
        for page in ("/", "/admin/login/", "/api/docs/"):
            linked = re.findall(r'"(/static/[^"]+)"', browser.get(page).raise_for_status().text)
            assert any(path.endswith(".css") for path in linked)
            for path in linked:
                browser.get(path).raise_for_status()
        static = ROOT / "games/static"
        for file in [*static.rglob("*.js"), *static.rglob("*.css")]:
            browser.get(f"/static/{file.relative_to(static)}").raise_for_status()
    return server


def test_from_a_wheel(new_site, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    serves_everything(new_site, install(tmp_path, wheel))


def test_from_a_git_url(new_site, tmp_path):
    serves_everything(new_site, install(tmp_path, f"git+{ROOT.as_uri()}"))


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
    shutil.rmtree(source)  # The last stage has none of it.

    check, start = map(json.loads, re.findall(r"^ *CMD (.+)$", DOCKERFILE, re.MULTILINE))
    assert start[:2] == ["eights", "serve"]
    flags = [word.replace("0.0.0.0", "127.0.0.1") for word in start[2:]]
    server = serves_everything(new_site, target / "bin", *flags)
    check, env = [target / "bin" / check[0], *check[1:]], os.environ | {"PORT": str(server.port)}
    run(*check, cwd="/", env=env)
    assert server.stop() == 0
    assert subprocess.run(check, capture_output=True, env=env).returncode == 1
