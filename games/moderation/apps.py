from importlib import import_module

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    """An app with no models, so that Django finds its admin and its templates."""

    name = "games.moderation"

    def ready(self) -> None:
        # Each of these registers something as it is imported.
        for module in ("chores", "messages", "personal_data", "api.export"):
            import_module(f"{self.name}.{module}")
