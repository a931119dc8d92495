from tests.support.players import ok


def test_a_display_name_stays_text_and_is_followed_by_the_username(heard, ana):
    name = "**Аня** <!here> =?utf-8?q?x?="
    ok(ana.http.patch("me/", json={"display_name": name}))
    ana.create(invite=["ben"])
    told = heard()
    assert f"{name} (@ana)" in told.mail[0]
    assert told.letters[0]["Subject"].startswith("**Аня** <!here> = ?utf-8?q?x?= (@ana) invites")
    assert r"\*\*Аня\*\* \<!here\>" in told.discord[0]
    assert "&lt;!here&gt;" in told.slack[0]
