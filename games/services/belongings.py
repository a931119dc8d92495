"""This app's entries in `accounts.belongings`."""

from accounts.belongings import register
from accounts.models import User
from games.engine.log import Fields
from games.models import ChatMessage, Game, MoveLogEntry, Report, ReportStatus, Seat, Standing
from games.selectors import players
from games.selectors.chat import written_by
from games.services.moderation.belongings import erase_words


def _erase_chat(user: User) -> None:
    ChatMessage.objects.filter(author=user).update(hidden=True)
    erase_words(user.pk)


def _export_chat(user: User) -> list[Fields]:
    return [
        {"game": said.game_id, "number": said.number, "text": said.text, "at": said.at}
        for said in written_by(user.pk)
    ]


def _erase_reports(user: User) -> None:
    Report.objects.filter(reporter=user).exclude(status=ReportStatus.OPEN).update(reason="")


def _export_reports(user: User) -> list[object]:
    reports = Report.objects.filter(reporter=user).order_by("id")
    return list(reports.values("id", "game", "reason", "status", "created_at"))


for _model in (Game, Seat, MoveLogEntry):
    register(
        _model,
        kept="A game is its other players' too, and holds ids and no names.",
        withheld="Games are exported in parts: see `selectors.export`.",
    )
register(Standing, kept="Only numbers.", export={"profile": players.profile})
register(ChatMessage, erase=_erase_chat, export={"chat": _export_chat})
register(Report, erase=_erase_reports, export={"reports": _export_reports})
