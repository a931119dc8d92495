from tests.clients.examples import send_example  # noqa: F401
