from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_subject_of_a_report"),
    ]

    operations = [
        migrations.AddField(
            model_name="standing",
            name="opponents",
            field=models.TextField(db_default=None, default=None, null=True),
        ),
    ]
