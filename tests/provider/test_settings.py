"""The EIGHTS_OIDC_ variables."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import oidc


@pytest.fixture
def read(monkeypatch):
    def with_these(**changes):
        usual = {"ISSUER": "https://login.example", "CLIENT_ID": "eights", "CLIENT_SECRET": "$x"}
        for name, value in (usual | changes).items():
            monkeypatch.setenv(f"EIGHTS_OIDC_{name}", value)
        return oidc.from_environment()

    return with_these


def test_they_are_read_as_people_write_them(read):
    pasted = "https://login.example/staff/.well-known/openid-configuration"
    provider = read(ISSUER=pasted, DOMAINS="@Example.org, bücher.example")
    assert (provider.issuer, provider.name) == ("https://login.example/staff", "login.example")
    assert provider.domains == {"example.org", "xn--bcher-kva.example"}
    assert read(ISSUER="http://localhost:8080/", DOMAINS="*").issuer == "http://localhost:8080"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, "") for name in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")),
        *(("ISSUER", url) for url in ("login.example", "http://login.example", "https://a:b")),
        *(("DOMAINS", domain) for domain in ("*.example.org", "ana@example.org", "@")),
    ],
)
def test_a_wrong_one_is_named(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"EIGHTS_OIDC_{name}"):
        read(**{name: value})
