from tests.support.checked_replies import replies_keep_to_the_schemas  # noqa: F401
