"""The banner, the terms and the privacy page."""

import re
from html.parser import HTMLParser

import pytest

from games.models import Receipt
from games.moderation import guards
from games.site import services
from games.site.models import Text
from tests.moderation.desk import last_audit, text
from tests.support.players import local_client, ok

MARKUP = (
    '<script>alert(1)</script> <img src=x onerror="alert(1)"> ![p](https://example.org/p.png) '
    "[a](javascript:alert(1)) [b](JaVaScRiPt&#58;alert(1)) <data:text/html,x> "
    '[c](https://example.org/"onclick="x) \x1b[2J\u202e'
)


def server():
    return ok(local_client().get("server/"))


def page(name):
    return local_client().get(f"http://localhost/{name}/")


def write(desk, kind, markdown):
    desk.do(f"site/text/{kind}/change/", markdown=markdown)


def elements(response):
    """Each tag of the article, with its attributes."""
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(re.search("<article.*?>(.*)</article>", response.text, re.DOTALL)[1])
    return found


def test_a_new_server_says_nothing(db):
    facts = server()
    names = ("name", "contact", "paused", "banner", "banner_spans", "pages")
    assert [facts[name] for name in names] == ["Crazy Eights", None, False, None, [], []]
    assert page("terms").status_code == 404


def test_an_administrator_publishes_a_page_and_takes_it_down(root, settings):
    write(root, "terms", "# Rules\r\n\r\n- Be *kind*\r\n\r\n| a |\r\n|--:|\r\n| b |")
    assert last_audit() == (root.user, "edit_text", None, "text:terms", "Because")
    url = f"{settings.PUBLIC_URL}/terms/"
    assert server()["pages"] == [{"name": "terms", "title": "Terms", "url": url}]
    shown = page("terms")
    tags = ["h2", "ul", "li", "em", "table", "thead", "tr", "th", "tbody", "tr", "td"]
    assert elements(shown) == [(tag, {}) for tag in tags]
    assert "default-src 'none'" in shown.headers["content-security-policy"]
    assert "Be *kind*" in root.read("site/text/terms/change/")
    write(root, "terms", " ")
    assert (server()["pages"], page("terms").status_code) == ([], 404)


def test_the_banner_comes_as_text_and_as_spans(root, settings):
    write(root, "banner", "**Down** at\r\n*six*: [read `why`](/terms/) <https://example.org>")
    facts = server()
    address = f"{settings.PUBLIC_URL}/terms/"
    assert facts["banner"] == f"Down at six: read why ({address}) https://example.org"
    assert [tuple(span.values()) for span in facts["banner_spans"][:5]] == [
        ("Down", None, True, False),
        (" at ", None, False, False),
        ("six", None, False, True),
        (": ", None, False, False),
        ("read ", "/terms/", False, False),
    ]


def test_markup_stays_text(root):
    for kind in ("privacy", "banner"):
        write(root, kind, MARKUP)
    links = ["https://example.org/p.png", "https://example.org/%22onclick=%22x"]
    write(root, "privacy", f"See {MARKUP}")
    assert elements(page("privacy")) == [("p", {}), *[("a", {"href": url}) for url in links]]
    facts = server()
    assert [span["url"] for span in facts["banner_spans"] if span["url"]] == links
    assert facts["banner"].startswith("<script>alert(1)</script>")
    assert facts["banner"].isprintable()
    for path in ("site/text/", "site/text/banner/change/"):
        assert "<script>alert" not in root.get(path).content.decode()


@pytest.mark.parametrize(("kind", "longest"), [("banner", 300), ("terms", 20_000)])
def test_the_longest_text_fits_in_any_script_and_a_longer_one_is_handed_back(root, kind, longest):
    write(root, kind, "規\r\n" * 50 + "規" * (longest - 100))
    refusal = root.post(f"site/text/{kind}/change/", markdown="я" * (longest + 1))
    assert refusal.status_code == 400
    assert f"at most {longest} characters" in text(refusal)
    assert "я" * (longest + 1) in text(refusal)
    assert len(Text.objects.get().markdown) == longest


def test_a_form_that_is_sent_twice_acts_once(root):
    for _ in range(2):
        root.do("site/text/banner/change/", markdown="Hello", ticket="one")
    assert (root.user.audit_actions.count(), Receipt.objects.count()) == (1, 1)


def test_only_an_administrator_writes_and_only_the_three_texts(mod, root):
    with pytest.raises(guards.Forbidden):
        services.publish(mod.user, "banner", "Mine", "Because")
    assert root.post("site/text/other/change/", markdown="Hello").status_code == 404
    assert not Text.objects.exists()
