"""Who tries each route, and the usual outcomes."""

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
CALLERS = ("anonymous", "outsider", "seated", "suspended", "moderator")
# Statuses are in the order of CALLERS. Every game is private. `seated` hosts each, and is on turn;
# `suspended` sits in each too, and is a moderator whose session was opened before the suspension.
EVERYONE = (200,) * 5


def everyone(status):
    return (status,) * 5


def accounts(status):
    return (401, status, status, 403, status)


def even_suspended(status):
    return (401, status, status, status, status)


def seated(status):
    return (401, 404, status, 403, 404)


def moderator(status):
    """The others are sent to the login page."""
    return ("login",) * 4 + (status,)
