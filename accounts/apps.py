from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin
from django.core import checks

# Each of these registers something as it is imported.
REGISTERING = (
    *("own_rows", "housekeeping", "mail.letters"),
    *("notify.chores", "notify.letters", "notify.belongings"),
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
    default_site = "accounts.admin_site.AdminSite"
