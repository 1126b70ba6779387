"""Going through a round's decisions, and pricing each against a chart."""

import attrs

from ..._base import checks
from ..._base.errors import InputError, MissingExtraError
from ..._base.progress import Progress, part, reporting, steps
from ..._display.rows import Row, Rows, with_columns
from ..._options.rules import Rules
from ..._round.events import ActionTaken
from ..._round.live_round import LiveRound
from ..._round.round import Round
from ..._round.views import RoundView
from ..._values.actions import Action
from ...analysis._questions import action_values
from .._basic import basic_strategy
from .._chart import Chart


@with_columns
@attrs.frozen(slots=False)
class Decision(Row):
    """What a player did at one step of a round, beside what the chart says."""

    step: int
    """The round's step before the action, so ``game.at(step)`` is what the player faced."""
    action: Action
    """What the player did."""
    advised: Action
    """What the chart says."""
    cost: float | None
    """How much more the advised action wins on average than the player's, in opening bets.

    It is 0 if the player followed the chart. It is below 0 if, for these exact cards, the player's
    action was the better one. It is ``None`` if the player left the chart and the cost cannot be
    worked out, because the extra ``analysis`` is missing or the player doubled or insured for less
    than the full amount.
    """

    _FORMATS = dict.fromkeys(["cost"], "z.4f")

    def _brief(self) -> str:
        is_advised = self.action is self.advised
        return str(self.action) if is_advised else f"{self.action}, not {self.advised} as advised"


def review(
    game: Round | LiveRound, chart: Chart | None = None, *, progress: Progress | None = None
) -> Rows[Decision]:
    """Return the decisions made so far in a round, in order, each compared with a chart.

    The player's action and the chart's are both valued for the cards that were face up at the time,
    with best play afterwards. Whether the round was then won or lost makes no difference. The
    result is a tuple of :class:`Decision`, which also works as :ref:`a table <results-as-tables>`.

    >>> from blackjack_rules import Shoe, presets
    >>> game = Round.deal(presets.CLASSIC, [10], Shoe.stacked("TS 9D QH 8C 5D")).apply("hit")
    >>> [(str(decision.advised), round(decision.cost, 2)) for decision in review(game)]
    [('stand', 1.6)]

    :param game: A round, which may be unfinished or void.
    :param chart: The chart to compare with. The default is :func:`basic_strategy` for the round's
        rules.
    :param progress: A function to call as ``progress(done, total)`` while the work goes on.
    """
    if not isinstance(game, Round | LiveRound):
        raise InputError(f"game must be a Round or a LiveRound, not {type(game).__name__}")
    if chart is not None:
        checks.instance(chart, Chart, "chart")
    actions = [event for event in game.events if isinstance(event, ActionTaken)]
    decisions = []
    with reporting(progress):
        if chart is None:
            with part(0.5):
                chart = basic_strategy(game.rules)
        for taken in steps(actions):
            step = taken.step - 1
            view = game.at(step).view()
            advised = chart.advise(view)
            cost = _cost(game.rules, view, taken, advised)
            decisions.append(Decision(step, taken.action, advised, cost))
    return Decision._rows(decisions)


def _cost(rules: Rules, view: RoundView, taken: ActionTaken, advised: Action) -> float | None:
    if taken.action is advised:
        return 0.0
    # The analysis values only full stakes, and not a barred surrender that an old save may hold.
    if taken.for_less or taken.action not in view.legal_actions:
        return None
    try:
        values = action_values(rules, view)
    except MissingExtraError:
        return None
    return values[advised] - values[taken.action]
