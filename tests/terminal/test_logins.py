import pytest

from games.terminal import logins
from games.terminal.trouble import Trouble


@pytest.fixture(autouse=True)
def config_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))


def test_each_server_has_its_own_token():
    logins.remember("https://one.example", "first")
    logins.remember("https://two.example", "second")
    logins.remember("https://two.example", "")
    assert logins.token_for("https://one.example") == "first"
    assert logins.token_for("https://two.example") == ""
    assert logins.last_url() == "https://two.example"


@pytest.mark.parametrize(
    "content", [b"", b"\xff", b"[]", b'{"tokens": 1, "last_url": 2}', b'{"tokens": {"u": "a\\n"}}']
)
def test_a_damaged_file_is_replaced_by_a_private_one(content):
    logins.path().parent.mkdir()
    logins.path().write_bytes(content)
    assert (logins.last_url(), logins.token_for("u")) == ("", "")
    logins.remember("u", "token")
    assert logins.token_for("u") == "token"
    assert logins.path().stat().st_mode & 0o777 == 0o600


def test_a_folder_that_cannot_be_made_is_named():
    logins.path().parent.touch()
    with pytest.raises(Trouble, match="cannot be saved in"):
        logins.remember("u", "token")
