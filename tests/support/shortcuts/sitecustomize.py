"""What real processes do differently when `tests.support.tuning` asks them to."""

import json
import os
import sys
from functools import cache
from importlib import import_module
from pathlib import Path


def set_constants():
    for name, value in json.loads(os.environ["EIGHTS_TEST_CONSTANTS"]).items():
        module, _, constant = name.rpartition(".")
        assert hasattr(import_module(module), constant), name
        setattr(import_module(module), constant, value)


def use_one_salt():
    from accounts.auth.hashers import Argon2Hasher

    Argon2Hasher.salt = cache(Argon2Hasher.salt)
    Argon2Hasher.encode = cache(Argon2Hasher.encode)


def play_out_few_deals():
    from games.bots import coach

    coach.HEATS = (1,)
    coach.LOSS_DEALS = coach.LUCK_DEALS = coach.CHANCE_DEALS = 20


def add_language():
    from config import languages

    code, name, locale = json.loads(os.environ["EIGHTS_TEST_LANGUAGE"])
    languages.NAMES[code], languages.LOCALE = name, Path(locale)


def after_setup(change):
    import django

    def setup(plain=django.setup):
        plain()
        change()

    django.setup = setup


if "EIGHTS_TEST_MIGRATED" in os.environ and "config.server.child migrate" in " ".join(
    sys.orig_argv
):
    os._exit(0)
# Only our tools need it, but REST framework loads it wherever it is installed.
sys.modules["requests"] = None
if "EIGHTS_TEST_LANGUAGE" in os.environ:
    add_language()
if "EIGHTS_TEST_FEW_DEALS" in os.environ and "games.play.search.child" in sys.orig_argv:
    play_out_few_deals()
if "EIGHTS_TEST_CONSTANTS" in os.environ:
    after_setup(set_constants)
if "EIGHTS_TEST_ONE_SALT" in os.environ:
    after_setup(use_one_salt)
