"""The games app, which connects its features as it starts."""

from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter

# Each of these registers something as it is imported.
REGISTERING = (
    *("play.chores", "lobby.merging", "chat.personal_data", "history.sharing"),
    *(
        "personal_data.games",
        "personal_data.deletion",
        "personal_data.guests",
        "retention.personal_data",
    ),
    *(
        f"notifications.messages.{m}"
        for m in ("chat", "programs", "results", "tables", "timeouts", "turns")
    ),
)


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.api.converters import IdConverter
        from games.chat import services as chat
        from games.notifications import services as notifications
        from games.play import hooks
        from games.ratings import services as ratings

        register_converter(IdConverter, "game")
        hooks.before_commit.append(notifications.queue)
        hooks.on_game_end += [ratings.record, notifications.game_over]
        chat.on_message.append(notifications.message_said)
        for module in REGISTERING:
            import_module(f"games.{module}")
