from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # Importing it tells the outbox how to write each kind of letter about a game.
        import_module("games.services.letters")
