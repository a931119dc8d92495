from importlib import import_module

from django.apps import AppConfig


class PostsConfig(AppConfig):
    name = "games.posts"

    def ready(self) -> None:
        # Each of these registers something as it is imported.
        for module in ("personal_data", "services"):
            import_module(f"{self.name}.{module}")
