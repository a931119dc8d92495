from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        # Each of these registers something as it is imported.
        for module in ("messages", "personal_data", "chores", "results", "resuming", "moderating"):
            import_module(f"{self.name}.{module}")
