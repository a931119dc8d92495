"""The admin's pages for groups and their permissions."""

from functools import partial

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from games.moderation import guards
from games.moderation.admin.forms import NewGroupForm, PermissionsForm
from games.moderation.admin.section import Act, Section
from games.moderation.services import rights

ADD = Act("Add a group", "Give it members on their own pages.", "The group is added.", NewGroupForm)
CHANGE = Act(
    "Change the permissions",
    "Every member of the group has them.",
    "The permissions are changed.",
    PermissionsForm,
)

# Importing Django's own admin for groups has registered it.
assert isinstance(admin.site.get_model_admin(Group), GroupAdmin)
admin.site.unregister(Group)


@admin.register(Group)
class Groups(Section):
    view_right = guards.ADMINISTER

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.list_all, "changelist"),
            self.route("add/", self.add, "add", guards.ADMINISTER),
            self.route("<int:id>/change/", self.change, "change", guards.ADMINISTER),
        ]

    def list_all(self, request: HttpRequest) -> HttpResponse:
        groups = Group.objects.order_by("name").prefetch_related("permissions", "user_set")
        return self.page(request, "groups", "Groups", groups=groups)

    def add(self, request: HttpRequest) -> HttpResponse:
        return self.ask(request, ADD, rights.add_group, reverse("admin:auth_group_changelist"))

    def change(self, request: HttpRequest, id: int) -> HttpResponse:
        group, back = Group.objects.get(pk=id), reverse("admin:auth_group_changelist")
        held = {"permissions": group.permissions.all()}
        do = partial(rights.set_group, group_id=id)
        return self.ask(request, CHANGE, do, back, held, group=group)
