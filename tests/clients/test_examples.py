"""Every operation works as the schema shows it, and its reply is as the schema says."""

import pytest

from tests.clients.examples import example_of
from tests.clients.schemas import check, today


@pytest.mark.parametrize("name", today().operations)
def test_the_example_is_accepted(name, send_example):
    if body := today().operations[name].get("requestBody"):
        assert not today().faults(example_of(name), body["content"]["application/json"]["schema"])
    response = send_example(name)
    assert response.status_code < 400, response.text
    check(response)
