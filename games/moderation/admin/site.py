"""The admin as a whole, and the Moderators group that every installation starts with."""

from typing import Any

from django.apps import apps as installed
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.management import create_permissions
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django_otp.plugins.otp_totp.admin import TOTPDeviceAdmin
from django_otp.plugins.otp_totp.models import TOTPDevice

from games.moderation.services import rights

admin.site.site_header = admin.site.site_title = f"{settings.SERVER_NAME} moderation"
admin.site.index_title = "Home"
admin.site.index_template = admin.site.app_index_template = "admin/moderation/home.html"
admin.site.enable_nav_sidebar = False
# Importing them has registered django-otp's own pages, where a device could be replaced.
assert isinstance(admin.site.get_model_admin(TOTPDevice), TOTPDeviceAdmin)
admin.site.unregister(TOTPDevice)


@receiver(post_migrate, sender=installed.get_app_config("games"))
def make_moderators_group(apps: Any = installed, **kwargs: Any) -> None:
    try:
        apps.get_model("games.Report")
    except LookupError:  # Only some of the apps were migrated.
        return
    # Django may not have come to these apps' permissions yet.
    for label in ("accounts", "games"):
        create_permissions(installed.get_app_config(label), verbosity=0, apps=apps)
    rights.moderators()
