from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_standings_so_far"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="game",
            name="game_table_size",
        ),
        migrations.AddField(
            model_name="game",
            name="hand_size",
            field=models.SmallIntegerField(db_default=7),
        ),
        migrations.AddField(
            model_name="game",
            name="penalty",
            field=models.CharField(db_default="take_and_play", max_length=16),
        ),
        migrations.AddField(
            model_name="game",
            name="record_format",
            field=models.SmallIntegerField(db_default=None, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="reshuffle",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="reverse_rank",
            field=models.CharField(db_default="A", max_length=2),
        ),
        migrations.AddField(
            model_name="game",
            name="scoring",
            field=models.CharField(db_default="winner_takes", max_length=16),
        ),
        migrations.AddField(
            model_name="game",
            name="skip_rank",
            field=models.CharField(db_default="Q", max_length=2),
        ),
        migrations.AddField(
            model_name="round",
            name="drawn",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="owed",
            field=models.SmallIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="round",
            name="reshuffles",
            field=models.SmallIntegerField(db_default=0),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("players__range", (2, 8))), name="game_table_size"
            ),
        ),
    ]
