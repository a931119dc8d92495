"""The languages that players can read. docs/languages.md says how to add one."""

from pathlib import Path

ENGLISH = "en"
# Each under its own name.
NAMES = {ENGLISH: "English", "es": "Español", "fr": "Français", "ru": "Русский"}
# For each language, `django.po` has the server's texts and `client.po` the web client's.
LOCALE = Path(__file__).with_name("locale")
