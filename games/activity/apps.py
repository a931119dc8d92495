from importlib import import_module

from django.apps import AppConfig


class ActivityConfig(AppConfig):
    name = "games.activity"

    def ready(self) -> None:
        import_module(f"{self.name}.chores")
