"""With this folder on PYTHONPATH, a process hashes each new password only the first time.

Hundreds of the tests' accounts have one password. Checking it takes as long as ever.
"""

import functools

import django


def setup(plain=django.setup):
    plain()
    from accounts.hashers import Argon2Hasher

    Argon2Hasher.salt = functools.cache(Argon2Hasher.salt)
    Argon2Hasher.encode = functools.cache(Argon2Hasher.encode)


django.setup = setup
