from importlib import import_module

from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "games.review"

    def ready(self) -> None:
        # Each of these registers something as it is imported.
        for module in ("chores", "personal_data"):
            import_module(f"{self.name}.{module}")
