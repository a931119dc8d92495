"""Real mail servers on loopback: one that works, and one that never answers."""

import asyncio
import email
import email.policy
import socket
import threading
from contextlib import contextmanager

from aiosmtpd.smtp import SMTP, AuthResult


class MailServer:
    """`messages` holds what has arrived, parsed. Each also has its envelope's `recipients`."""

    def __init__(self, port):
        self.port = port
        self.messages = []
        # address: the SMTP reply with which to refuse it, such as "550 No such user"
        self.refusals = {}
        # A reply with which to refuse every message once it has been sent.
        self.data_refusal = None
        # (name, password, whether it came over TLS)
        self.logins = []
        self._arrival = threading.Condition()

    @property
    def url(self):
        """For EMAIL_URL, in a server that runs as a process of its own."""
        return f"smtp://127.0.0.1:{self.port}"

    @property
    def settings(self):
        """For `override_settings`, in this process."""
        return {
            "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
            "EMAIL_HOST": "127.0.0.1",
            "EMAIL_PORT": self.port,
        }

    def to(self, address):
        return [message for message in self.messages if address in message.recipients]

    def wait_for(self, address, subject="", timeout=20):
        """The newest message to `address` with `subject` in its subject, once there is one."""

        def found():
            return [one for one in self.to(address) if subject.lower() in one["Subject"].lower()]

        with self._arrival:
            assert self._arrival.wait_for(found, timeout), f"No mail {subject!r} to {address}"
            return found()[-1]

    def authenticate(self, server, session, envelope, mechanism, given):
        secure = server.transport.get_extra_info("ssl_object") is not None
        self.logins.append((given.login.decode(), given.password.decode(), secure))
        return AuthResult(success=given.password != b"wrong", handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.data_refusal:
            return self.data_refusal
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.recipients = list(envelope.rcpt_tos)
        message.raw = envelope.content
        with self._arrival:
            self.messages.append(message)
            self._arrival.notify_all()
        return "250 OK"


class HungMailServer(MailServer):
    def __init__(self, listener):
        super().__init__(listener.getsockname()[1])
        self._listener = listener

    def accept(self, timeout=20):
        """The socket of the next client, once there is one. It waits until this is closed."""
        self._listener.settimeout(timeout)
        return self._listener.accept()[0]


@contextmanager
def smtp_server(starttls=None, tls=None, **options):
    """Given an SSL context, it offers STARTTLS, or speaks TLS from the first byte."""
    # Not aiosmtpd's Controller, which cannot be given a port that is already bound.
    listener = socket.create_server(("127.0.0.1", 0))
    mail = MailServer(listener.getsockname()[1])
    loop = asyncio.new_event_loop()
    options |= {"tls_context": starttls, "authenticator": mail.authenticate}

    def session():
        return SMTP(mail, hostname="localhost", loop=loop, auth_require_tls=False, **options)

    server = loop.run_until_complete(loop.create_server(session, sock=listener, ssl=tls))
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield mail
    finally:
        asyncio.run_coroutine_threadsafe(_shut(server), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@contextmanager
def hung_smtp_server():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield HungMailServer(listener)


async def _shut(server):
    server.close()
    sessions = asyncio.all_tasks() - {asyncio.current_task()}
    for session in sessions:
        session.cancel()
    await asyncio.gather(*sessions, return_exceptions=True)
