"""The coach's verdict on a stretch of a round, as plain data, for the searching process."""

from collections.abc import Sequence

from games.bots import coach
from games.engine.log import Fields
from games.engine.moves import move_body
from games.engine.sight import SeatView


def judge(number: int, moments: Sequence[tuple[Fields, SeatView, int]], start: int) -> Fields:
    found = coach.review_round([coach.Moment(*moment) for moment in moments], start)
    return {
        "number": number,
        "deal_luck": round(float(found.deal_luck), 4),
        "draw_luck": round(float(found.draw_luck), 4),
        "chances": [
            {"seq": each.seq, "chance": round(float(each.chance), 4)} for each in found.chances
        ],
        "decisions": [_decision(each) for each in found.decisions],
    }


def _decision(decision: coach.Decision) -> Fields:
    # Not rounded, or `mistake` might not follow from the two figures.
    return {
        "seq": decision.seq,
        "played": move_body(decision.played),
        "best": move_body(decision.best),
        "loss": float(decision.loss),
        "margin": float(decision.margin),
        "mistake": bool(decision.mistake),
    }
