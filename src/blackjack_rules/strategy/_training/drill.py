"""Dealing a round that waits at a given cell of a chart."""

from collections import Counter
from functools import reduce
from itertools import product
from random import Random
from typing import NamedTuple

from ..._base import checks
from ..._base.errors import InputError
from ..._base.text import show
from ..._options.options import makeup_of
from ..._options.rules import Rules
from ..._round.round import Round
from ..._rulebook import hand as book
from ..._rulebook.dealer import DealerState, cards_shown
from ..._rulebook.hand import Face
from ..._values.actions import Action
from ..._values.cards import CARD_OF_RANK
from ..._values.shuffle import Seed, to_seed
from .._basic import shipped_chart
from .._chart import policy_of
from .._columns import DEALER_TOTALS, UPCARDS, column_name, column_of, read_column
from .._files.labels import read_label
from .._routes import Spot, faces_in, routes_of
from .._rows import Kind, Row, Stage
from .staging import Staging, stock_of


def drill(
    rules: Rules, row: str, upcard: str | int | None = None, *, seed: Seed | None = None
) -> Round:
    """Deal a practice round, in which the player faces the decision of one cell of a chart.

    The round has a shuffled shoe of the game's decks, and you can play it on like any other. Some
    moves may have been made already: offers such as insurance have been declined, and the hand has
    hit, split or doubled if the row needs that. The player's own decisions therefore start at the
    returned round's ``step``. For a ``worth`` row, the decision is whether to switch.

    >>> from blackjack_rules import presets
    >>> game = drill(presets.POWER, "keep hard 10", "A")
    >>> print(*game.legal_actions)
    keep replace

    :param rules: The game. The round's bet is 10, or 10 times the ``money_unit`` if there is one.
    :param row: A chart's row, such as ``"hard 16"``, ``"pair 8"`` or ``"power split 6+10"``.
    :param upcard: A chart's column, such as ``"10"`` or ``"A"``, or ``"H16"`` where the dealer
        shows two cards. By default a column is picked at random.
    :param seed: The same seed gives the same round. The default is a new, secret seed.
    :raises InputError: If the game has no decision at that cell. The message says why.
    """
    checks.instance(rules, Rules, "rules")
    wanted, chance = _read_row(row), Random(to_seed(seed))
    dealers = _dealers_in(rules, _read_columns(rules, upcard))
    chance.shuffle(dealers)
    stock = stock_of(rules)
    # Some rows never decide, as hard 4 does not where 2-2 is hit. A hand that fits must then do.
    for must_decide, dealer in product((True, False), dealers):
        shown, left = _state_of(dealer), stock - Counter(dealer)
        routes = routes_of(rules, book.setting(rules, shown))
        spots = [spot for spot in routes.by_row.get(wanted, ()) if _is_decision_of(wanted, spot)]
        chance.shuffle(spots)
        drawbacks = {spot: _drawbacks(rules, wanted, spot, shown) for spot in spots}
        for spot in sorted(spots, key=drawbacks.__getitem__):
            if must_decide and drawbacks[spot].other_row_decides:
                break
            if route := routes.route(spot, left, chance):
                to_switch = wanted.stage is Stage.WORTH
                return Staging(rules, chance).play(dealer, route, to_switch=to_switch)
    against = "" if upcard is None else f" against {upcard}"
    raise InputError(f"cannot drill {wanted}{against}: {_why_not(rules, wanted, dealers)}")


def _read_row(name: object) -> Row:
    rows = read_label(name, "") if isinstance(name, str) else []
    if len(rows) != 1:
        examples = "'hard 16', 'soft 18', 'pair 8' or 'keep hard 10'"
        raise InputError(f"row must be one row of a chart, such as {examples}, not {show(name)}")
    return rows[0]


def _read_columns(rules: Rules, name: object) -> tuple[int, ...]:
    """Return the column that is named, or all of the game's if none is."""
    columns = UPCARDS if cards_shown(rules) == 1 else DEALER_TOTALS
    if name is None:
        return columns
    is_short = isinstance(name, str) or checks.integer(name) in range(1, 12)
    column = read_column(str(name)) if is_short else None
    if column is None or column.key not in columns:
        names = ", ".join(map(column_name, columns))
        raise InputError(
            f"upcard must be a column of this game's chart ({names}), not {show(name)}"
        )
    return (column.key,)


def _state_of(dealer: tuple[Face, ...]) -> DealerState:
    return reduce(DealerState.after, [face.value for face in dealer], DealerState())


def _dealers_in(rules: Rules, columns: tuple[int, ...]) -> list[tuple[Face, ...]]:
    """Return all that the dealer can show in some columns while a hand is played."""
    states = {d: _state_of(d) for d in product(faces_in(rules), repeat=cards_shown(rules))}
    return [d for d, s in states.items() if column_of(s) in columns and not s.ending.is_natural]


def _is_decision_of(row: Row, spot: Spot) -> bool:
    return Action.POWER_SPLIT in spot.legal if row.kind is Kind.POWER_SPLIT else bool(spot.legal)


class _Drawbacks(NamedTuple):
    """What makes a spot a worse drill for a row than another, the worst first."""

    other_row_decides: bool
    cannot_split_its_pair: bool
    doubt: int  # Where the chart is not known: how likely an earlier row is to decide.
    hands_in_box: int
    cards: int


def _drawbacks(rules: Rules, row: Row, spot: Spot, shown: DealerState) -> _Drawbacks:
    # A chart that would have to be worked out is not asked, since that needs NumPy.
    chart, earlier = shipped_chart(rules), spot.rows[: spot.rows.index(row)]
    decides = policy_of(chart).deciding_row(spot.hand, shown, spot.legal) if chart else row
    doubt = 0 if chart else sum(_doubt(rules, other, row, spot) for other in earlier)
    cannot_split = row.kind is Kind.PAIR and Action.SPLIT not in spot.legal
    return _Drawbacks(decides != row, cannot_split, doubt, spot.hands_in_box, spot.hand.size)


def _doubt(rules: Rules, earlier: Row, row: Row, spot: Spot) -> int:
    """Rate how likely a row that is tried earlier is to decide a hand: 0, 1 or 2."""
    if earlier.kind is Kind.POWER_SPLIT:
        return 2 * (Action.POWER_SPLIT in spot.legal)
    if earlier.kind is Kind.PAIR:
        return 1 + (Action.SPLIT in spot.legal)
    if earlier.kind is Kind.TWO_CARDS:  # It has a row where it could earn a bonus by its ranks.
        lines = ({CARD_OF_RANK[rank].value for rank in line.ranks} for line in rules.bonuses)
        return any({earlier.number, earlier.extra} <= values for values in lines)
    return earlier.stage is not row.stage


def _why_not(rules: Rules, row: Row, dealers: list[tuple[Face, ...]]) -> str:
    """Say why no round can wait at a row against any of these dealer's cards."""
    no_cards = f"{makeup_of(rules)} cannot supply the cards"
    if not dealers:
        return no_cards
    table = book.setting(rules, _state_of(dealers[0]))
    spots = routes_of(rules, table).by_row.get(row, [])
    if any(_is_decision_of(row, spot) for spot in spots):
        return no_cards
    if spots and row.kind is Kind.POWER_SPLIT:
        reason = book.why_not(rules, spots[0].hand, Action.POWER_SPLIT, table)
        return f"there is no Power Split, as {reason.text}" if reason else no_cards
    if spots:
        return "such a hand has no choice to make in this game"
    if row.kind is Kind.KEEP:
        return "no hand of that total may Power Double in this game"
    if row.stage is Stage.WORTH and not rules.switch:
        return "this game has no switch"
    return f"this game's cards and moves never make such a {row.stage.prefix}hand"
