from tests.support.players import ok


def path(club, route=""):
    return f"clubs/{club['id']}/{route}".rstrip("/") + "/"


def found(owner, members=(), name="Family", **body):
    club = ok(owner.post("clubs/", name=name, **body), 201)
    for member in members:
        ok(join(member, club))
    return club


def join(player, club):
    return player.post(path(club, "join"), invite_code=club["invite_code"])


def leave(player, club):
    return player.post(path(club, "leave"))


def change(player, club, **body):
    return player.http.patch(path(club), json=body)


def set_role(admin, club, member, role):
    return admin.http.patch(path(club, f"members/{member.name}"), json={"role": role})


def remove(admin, club, member):
    return admin.http.delete(path(club, f"members/{member.name}"))


def listed(player, address, **query):
    """Every item of a paged list."""
    page = ok(player.get(address, **query))
    items = page["results"]
    while page["next"]:
        page = ok(player.get(page["next"]))
        items += page["results"]
    return items


def ids(player, address, **query):
    return {each["id"] for each in listed(player, address, **query)}


def roles(player, club, **query):
    members = listed(player, path(club, "members"), **query)
    return {each["username"]: each["role"] for each in members}


def told(player):
    """The notices about clubs that the player has, oldest first."""
    return [each["text"] for each in listed(player, "me/notices/")[::-1] if each["kind"] == "club"]
