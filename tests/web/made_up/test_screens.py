"""In a made-up language, no screen has English left on it, or anything cut off at 360 px."""

import pkgutil
from functools import cache
from importlib import import_module

import pytest

from tests.support.postgres import sqlite_run
from tests.support.server import Site
from tests.support.tuning import ONE_SALT
from tests.web.backstage import behind
from tests.web.made_up import language, tours
from tests.web.made_up.reader import FAULTS, Reader, Stage
from tests.web.visitor import PHONE

pytestmark = sqlite_run

TOURS = {
    f"{module.name}.{name.removeprefix('tour_')}": tour
    for module in pkgutil.iter_modules(tours.__path__)
    for name, tour in vars(import_module(f"{tours.__name__}.{module.name}")).items()
    if name.startswith("tour_")
}
ROUTES_NOT_AMONG = """async (addresses) => {
    const main = document.querySelector("script[type=module]").src;
    const { ROUTES } = await import(new URL("router.js", main));
    const paths = addresses.map((each) => each.split(/[#?]/)[1]?.replace(/\\/$/, "") ?? "");
    const seen = paths.map((path) => ROUTES.find((route) => route.path.test(path)));
    return ROUTES.filter((route) => !seen.includes(route)).map((route) => route.path.source);
}"""
ADD_PARAGRAPH = """([text, style]) => {
    const paragraph = Object.assign(document.createElement("p"), { textContent: text });
    Object.assign(paragraph.style, style);
    document.querySelector("main").replaceChildren(paragraph);
}"""


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    env = language.install(tmp_path_factory.mktemp("language"))
    env |= {"EIGHTS_NAME": "Οκτάρια", "EIGHTS_CONTACT": "host@example.org"}
    # Nobody signs in there. It is set for its button and its panel.
    provider = {
        "ISSUER": "https://id.invalid",
        "CLIENT_ID": "1",
        "CLIENT_SECRET": "2",
        "NAME": "Πύλη",
    }
    env |= {f"EIGHTS_OIDC_{name}": value for name, value in provider.items()}
    with Site(tmp_path_factory.mktemp("site"), **env) as site:
        server = site.serve("--workers", "1", **ONE_SALT)
        with behind(server) as backstage:
            yield Stage(server, backstage)


@pytest.fixture(scope="module")
def reader(browser, stage):
    options = {"viewport": PHONE, "locale": language.CODE, "reduced_motion": "reduce"}
    with browser.new_context(**options) as context:
        yield Reader(context, stage.server.url)


@pytest.fixture(scope="module")
def faults_on(reader, stage):
    """Takes a tour, once."""

    @cache
    def take(name):
        reader.faults = {}
        TOURS[name](reader.become(None).start_again(None, "instant", PHONE), stage)
        return [f"{fault}  (at {where})" for fault, where in reader.faults.items()] + reader.errors

    return take


@pytest.mark.parametrize("name", TOURS)
def test_tour(faults_on, name):
    faults = faults_on(name)
    assert not faults, "\n".join(faults)


def test_the_tours_see_every_route(faults_on, reader):
    for name in TOURS:
        faults_on(name)
    reader.become(None)
    assert reader.page.evaluate(ROUTES_NOT_AMONG, list(reader.addresses)) == []


@pytest.mark.parametrize(
    ("text", "style", "fault"),
    [
        ("Forgotten", {}, "English"),
        ("שלום שלום", {"width": "2em", "whiteSpace": "nowrap", "overflow": "hidden"}, "Cut off"),
        ("שלום שלום", {"width": "2em", "height": "1em", "overflow": "hidden"}, "Cut off"),
        ("שלום שלום", {"width": "2em", "whiteSpace": "nowrap"}, "Sticks out"),
        ("שלום שלום", {"position": "fixed", "right": "-2em"}, "Off the screen"),
    ],
    ids=["english", "too-wide", "too-tall", "spills", "outside"],
)
def test_a_fault_is_found(reader, text, style, fault):
    page = reader.become(None).page
    page.evaluate(ADD_PARAGRAPH, [text, style])
    assert f"{fault} in p: {text}" in page.evaluate(FAULTS)
