"""The models of games."""

from games.models.backlog import Backlog
from games.models.cards import Hand, Round
from games.models.chat import ChatMessage, Hiding
from games.models.damage import Damage
from games.models.game import OPEN, Game, Status, Visibility
from games.models.heartbeat import Extension, Heartbeat
from games.models.kept import KeptSeat
from games.models.log import MoveLogEntry, Receipt
from games.models.report import Report, ReportStatus
from games.models.seat import Seat, SeatState
from games.models.share import Share
from games.models.standing import Standing
