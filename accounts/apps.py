from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin
from django.core import checks


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.limits.table import check_limits

        checks.register(check_limits)
        # Registers the composers, in every process that may send mail.
        import_module("accounts.mail.letters")


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "accounts.admin_site.AdminSite"
