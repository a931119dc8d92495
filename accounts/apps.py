"""The accounts app, and the admin with our own site."""

from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin
from django.core import checks

# Each of these registers something as it is imported.
REGISTERING = (
    *("personal_data.accounts", "housekeeping", "auth.messages"),
    *("notify.chores", "notify.messages", "notify.personal_data"),
    *("provider.messages", "provider.personal_data"),
)


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.limits.table import check_limits

        checks.register(check_limits)
        for module in REGISTERING:
            import_module(f"accounts.{module}")


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "accounts.admin.site.AdminSite"
