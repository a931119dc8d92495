from typing import Any

from django.db import migrations, models

NEW = ("declined", "chat", "timed_out", "tournament", "announcement", "club", "club_table")


def keep_what_was_chosen(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(database)
    users.filter(notify_clock_low=False).update(notify_timed_out=False)
    users.filter(notify_game_over=False).update(notify_tournament=False, notify_announcement=False)
    # Whoever had switched all mail off wants none of the new kinds either.
    users.filter(
        notify_invitation=False,
        notify_your_turn=False,
        notify_clock_low=False,
        notify_game_over=False,
    ).update(notify_declined=False, notify_chat=False, notify_club=False, notify_club_table=False)

    # Every browser got a tournament's news, whatever its events. No webhook did.
    receivers = apps.get_model("accounts", "Receiver").objects.using(database)
    for pk, events in receivers.filter(format="push").values_list("pk", "events"):
        receivers.filter(pk=pk).update(events=[*events, "tournament"])


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_guests_and_login_links"),
    ]

    operations = [
        *(
            migrations.AddField(
                model_name="user",
                name=f"notify_{kind}",
                field=models.BooleanField(db_default=True, default=True),
            )
            for kind in NEW
        ),
        migrations.RunPython(keep_what_was_chosen, migrations.RunPython.noop),
    ]
