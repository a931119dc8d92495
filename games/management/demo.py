"""A small club to look round in. Every game is really played, so each one passes `verify`."""

import random
import secrets
from collections.abc import Sequence
from datetime import timedelta
from itertools import count

from accounts.auth import registration
from accounts.models import User
from accounts.models.user import Autoplay
from accounts.sanctions import services as sanctions
from config import clock
from games.bots.levels import Level, choose
from games.chat import services as chat
from games.engine.rules import Draw, Eights, Rules
from games.engine.sight import seat_view
from games.history import sharing
from games.lobby import hosting
from games.lobby import services as lobby
from games.lobby.hosting import Plan
from games.models import Game, Visibility
from games.moderation.services import appeals, reports
from games.play import autoplay, away, turns, upkeep
from games.store.load import load_many
from games.store.table import Table
from games.tournaments import chores, entering, organising

NAMES = ("ana", "ben", "cat", "dan", "eve", "finn")
BOT, SPAMMER = "robo", "CHEAP_CHIPS_4_U"
_WILD = Rules(eights=Eights.ANYTIME, draw=Draw.ONCE_AND_PASS, target_score=50)
_PLAIN = Rules(draw_two=False, skip=False, reverse=False, eights=Eights.ONLY_IF_MATCHING)
_SHORT = Rules(target_score=25)
_dice = random.Random()


def fill(password: str) -> None:
    players = [registration.register(name, password) for name in NAMES]
    _finished_games(players)
    _live_games(players)
    _waiting_games(players)
    _game_with_limits(players, registration.register(BOT, password, bot_account=True))
    _work_for_moderators(players, registration.register(SPAMMER, password))
    _tournament(players)


def _finished_games(players: Sequence[User]) -> None:
    ana, ben, cat, dan, eve, finn = players
    for group in ([ana, ben, cat, dan], [eve, finn, ana], [ben, eve], [cat, finn, dan]):
        _play(_deal(group, Plan(rated=True, rules=_SHORT)))
    table = _play(_deal([ana, cat], Plan(bots=[Level.EASY, Level.HARD], rules=_SHORT)))
    chat.say(table.id, cat, "Good game! Another one tomorrow?")
    sharing.share(table.id, ana.pk)
    table = _play(_deal([dan, ana], Plan(rules=_PLAIN)), moves=6)
    turns.resign(table.id, dan.pk)


def _live_games(players: Sequence[User]) -> None:
    ana, ben, cat, dan, eve, finn = players
    # Nobody can reach this target in one round, so these games cannot end by luck.
    long = 500
    table = _deal([ana, ben, cat], Plan(bots=[Level.MEDIUM], rules=Rules(target_score=long)))
    _play(table, moves=12, then_until=ana)
    chat.say(table.id, ben, "Good luck, everyone.")
    chat.say(table.id, cat, "I have a plan, and it involves an Eight.")
    _play(_deal([ana], Plan(bots=[Level.EASY, Level.MEDIUM, Level.HARD])), moves=0, then_until=ana)
    _play(_deal([ben, ana], Plan(rated=True, rules=_PLAIN)), moves=0, then_until=ben)
    table = _play(_deal([eve, finn, dan], Plan(rules=_WILD._replace(target_score=long))), moves=9)
    rude = chat.say(table.id, finn, "Hurry up, eve. A potato would play better than you.")
    reports.file(eve, "Insults me in the chat.", game_id=table.id, message=rude.number)


def _waiting_games(players: Sequence[User]) -> None:
    _, ben, cat, dan, eve, finn = players
    lobby.join(hosting.create(dan, Plan(rated=True)).id, eve)
    hosting.create(finn, Plan(players=3, bots=[Level.HARD], rules=_WILD, turn_seconds=24 * 3600))
    invitation = Plan(players=3, visibility=Visibility.PRIVATE, invite=["ana", "ben"])
    lobby.join(hosting.create(cat, invitation).id, ben)


def _game_with_limits(players: Sequence[User], bot_account: User) -> None:
    *_, dan, eve, _ = players
    plan = Plan(rules=Rules(target_score=500), max_rounds=3, time_limit_seconds=14 * 24 * 3600)
    table = _play(_deal([dan, eve, bot_account], plan), moves=5, then_until=dan)
    autoplay.switch(table.id, eve.pk, Autoplay.FORCED)
    away.go(dan.pk, clock.now() + timedelta(days=4))


def _work_for_moderators(players: Sequence[User], spammer: User) -> None:
    """Makes a case, with wins that look bought, and an appeal."""
    _, ben, cat, dan, _, finn = players
    for _ in range(3):
        turns.resign(_deal([spammer, finn], Plan(rated=True)).id, finn.pk)
    table = _play(_deal([ben, cat, spammer], Plan(rules=Rules(target_score=500))), moves=3)
    for price in range(9, 3, -1):
        said = chat.say(table.id, spammer, f"Rating points for sale! Only {price} chips each!")
    chat.say(table.id, cat, "Please stop.")
    reports.file(ben, "Adverts, over and over.", game_id=table.id, message=said.number)
    reports.file(cat, "Will not stop when asked.", username=SPAMMER, game_id=table.id)
    sanctions.mute(dan, clock.now() + timedelta(days=7), "Shouting at the table.", shown=True)
    appeals.file(dan, "My caps lock was stuck. It is mended, and I am sorry.")


def _tournament(players: Sequence[User]) -> None:
    """Makes a tournament, and plays it into its second stage."""
    _, ben, cat, _, eve, finn = players
    cup = organising.create(
        cat.pk,
        name="Winter cup",
        stages=3,
        table_size=2,
        visibility=Visibility.PUBLIC,
    )
    for entrant in (ben, cat, eve, finn):
        entering.join(cup.pk, entrant.pk)
    organising.start(cup.pk, cat.pk)
    for table in load_many(Game.objects.filter(tournament_id=cup.pk).values_list("id", flat=True)):
        _play(table)
    chores.attend_due()


def _deal(group: Sequence[User], plan: Plan) -> Table:
    table = hosting.create(group[0], plan._replace(players=len(group) + len(plan.bots)))
    for player in group[1:]:
        table = lobby.join(table.id, player, entropy=secrets.token_hex(8))
    return table


def _play(table: Table, moves: int | None = None, then_until: User | None = None) -> Table:
    """Plays to the end, or for so many moves and then on until it is that player's turn."""
    for made in count():
        enough = moves is not None and made >= moves
        if table.over or (enough and (not then_until or table.waiting_on == then_until.pk)):
            break
        table = _move(table)
    return table


def _move(table: Table) -> Table:
    if table.game is None or table.waiting_on is None:
        return upkeep.attend(table.id)
    move = choose(Level.MEDIUM, seat_view(table.game, table.game.round.turn), [], _dice)
    return turns.move(table.id, table.waiting_on, move, table.version).table
