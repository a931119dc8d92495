from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.services import endings, notices, results

        endings.on_game_end(results.record)
        endings.on_game_end(notices.game_over)
        # Each of these registers something as it is imported.
        for module in (
            "services.letters",
            "services.belongings",
            "services.sharing",
            "services.moderation.belongings",
            "services.moderation.telling",
            "worker.games",
        ):
            import_module(f"games.{module}")
