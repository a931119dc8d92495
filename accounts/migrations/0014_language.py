import django.utils.translation
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0013_provider_and_invitations")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="language",
            field=models.CharField(
                db_default="en", default=django.utils.translation.get_language, max_length=16
            ),
        ),
    ]
