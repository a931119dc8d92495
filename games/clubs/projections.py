"""A club and its members as the API shows them."""

from games.clubs import selectors, terms
from games.clubs.models import Club, Member
from games.engine.log import Fields


def club_view(club: Club, size: int, you: Member | None) -> Fields:
    return {
        "id": club.pk,
        "name": club.name,
        "description": club.description,
        "game": terms.complete(club.game),
        "invite_code": you and club.invite_code,
        "members": size,
        "created_at": club.created_at,
        "you": you and {"role": you.role},
    }


def own_view(you: Member) -> Fields:
    """The club of a member from `selectors.with_clubs`."""
    return club_view(you.club, vars(you)["club_size"], you)


def preview(club: Club) -> Fields:
    size, owner = selectors.members(club.pk).count(), selectors.owner(club.pk)
    return {
        "state": "open" if size < Club.MAX_MEMBERS else "closed",
        "host": owner and owner.user.username,
        "host_display_name": (owner and owner.user.display_name) or None,
        "name": club.name,
        "description": club.description,
        "members": size,
    }


def member_view(member: Member) -> Fields:
    return {
        "username": member.user.username,
        "display_name": member.user.display_name or None,
        "is_bot_account": member.user.is_bot_account,
        "role": None if member.removed else member.role,
        "joined_at": member.joined_at,
    }
