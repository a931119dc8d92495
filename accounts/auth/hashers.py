"""How passwords are hashed."""

from unicodedata import normalize

from django.contrib.auth.hashers import Argon2PasswordHasher


def normalised(password: str) -> str:
    """The password in NFKC, since keyboards differ in how they spell an accented or wide letter."""
    return normalize("NFKC", password)


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with OWASP's parameters. Django's own take 100 MiB and eight threads a hash."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return super().encode(normalised(password), salt)

    def verify(self, password: str, encoded: str) -> bool:
        return super().verify(normalised(password), encoded)
