from unittest.mock import Mock

import pytest

from games.terminal import welcome
from games.terminal.trouble import ApiError, Unreachable


@pytest.mark.parametrize(
    ("answer", "ends_unasked"),
    [
        ({"guest": False}, True),
        (ApiError("not_authenticated", ""), True),
        ({"guest": True}, False),
        (Unreachable("No answer."), False),
        (ApiError("unavailable", "Try later."), False),
        (ApiError("suspended", "For a day."), False),
    ],
)
def test_a_login_that_may_be_a_guests_ends_only_after_a_warning(answer, ends_unasked):
    api, screen = Mock(get=Mock(side_effect=[answer])), Mock(confirm=lambda question: False)
    assert welcome.may_end_login(api, screen, "Log out?") is ends_unasked
    assert screen.say.called is not ends_unasked
