import pytest

BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"


@pytest.mark.parametrize(
    ("path", "accept", "given"),
    [
        ("/games/<b>", BROWSER, "text/html"),
        ("/games/", "*/*", "application/problem+json"),
        ("/games/", "", "application/problem+json"),
        ("/api/v1/nothing/", BROWSER, "application/problem+json"),
    ],
)
def test_only_a_browser_outside_the_api_gets_a_page(client, path, accept, given):
    response = client.get(path, headers={"Accept": accept})
    assert (response.status_code, response["Content-Type"].partition(";")[0]) == (404, given)
    assert ('href="/"' in response.text) == (given == "text/html")
    assert "<b>" not in response.text
