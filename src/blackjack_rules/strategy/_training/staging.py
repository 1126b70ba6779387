"""Turning a route into a real round, with a shuffled shoe that has the right cards on top."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from ..._options.options import cards_burned, makeup_of
from ..._options.rules import Rules
from ..._round.bets import partner_of
from ..._round.live_round import LiveRound
from ..._round.round import Round
from ..._rulebook.dealer import DealerState, natural_ends_round
from ..._rulebook.hand import Face
from ..._values import money
from ..._values.actions import Action
from ..._values.cards import Card
from .._routes import Step, plain_face

_UNITS_BET = 10  # So that half a bet, 3:2 and 6:5 are all paid in full.
_DECKS_FOR_INFINITE = 32  # They hold more of each card than a route can need.


def _all_cards(rules: Rules) -> list[Card]:
    makeup = makeup_of(rules)
    return list(makeup.deck) * (_DECKS_FOR_INFINITE if makeup.is_infinite else makeup.decks)


def stock_of(rules: Rules) -> Counter[Face]:
    """Count the faces in a full shoe."""
    stock = Counter[Face]()
    for card, count in Counter(_all_cards(rules)).items():
        stock[plain_face(rules, card)] += count
    return stock


class Staging:
    """Plays a route on a live round, which says who gets each card, and notes the cards' order."""

    def __init__(self, rules: Rules, chance: Random) -> None:
        self._rules, self._chance, self._pile = rules, chance, _all_cards(rules)
        chance.shuffle(self._pile)
        bet = money.times(rules.money_unit or money.to_amount(1, "a unit"), _UNITS_BET)
        self._bets = [bet] if partner_of(rules, 0) is None else [bet, bet]
        self._live = LiveRound.deal(rules, self._bets)
        self._dealt: list[Card] = []

    def play(self, dealer: Sequence[Face], route: list[Step], *, to_switch: bool) -> Round:
        """Return a round at the end of a route or, with ``to_switch``, at the offer of a switch."""
        # The route's cards are set aside first, so that no other place can take the last of them.
        shown = list(map(self._take_face, dealer))
        opening, *drawn = [list(map(self._take_face, step.faces)) for step in route]
        self._deal(shown, opening, is_for_partner=route[0].action is Action.SWITCH)
        while Action.DECLINE in (legal := self._live.legal_actions):
            if to_switch and Action.SWITCH in legal:
                break
            self._live = self._live.apply(Action.DECLINE)
        for step, (card,) in zip(route[1:], drawn, strict=True):
            assert step.action is not None
            self._live = self._live.apply(step.action)
            if step.to_new_hand:
                self._finish_left_hand()
            self._feed(card)
        return self._from_a_shoe()

    def _deal(self, shown: list[Card], opening: list[Card], is_for_partner: bool) -> None:
        """Deal the first cards. With ``is_for_partner``, the second is one that a switch brings."""
        dealer = DealerState.of(shown)
        own: list[Card | None] = [opening[0], None if is_for_partner else opening[1]]
        by_box = [own, [None, opening[1] if is_for_partner else None]]
        while awaited := self._live.awaiting:
            if awaited.box is not None:
                self._feed(by_box[awaited.box].pop(0) or self._pile.pop())
            elif awaited.kind == "dealer":
                self._feed(shown.pop(0))
            elif natural_ends_round(self._rules, dealer):
                self._feed(self._take(lambda card: not dealer.after(card.value).ending.is_natural))
            else:
                self._feed(self._pile.pop())

    def _finish_left_hand(self) -> None:
        """Give a split's left hand a ten, the likeliest card to stand on, and stand."""
        self._feed(self._take(lambda card: card.value == 10))
        if stand := self._live.default_action:
            self._live = self._live.apply(stand)

    def _from_a_shoe(self) -> Round:
        burned = [self._pile.pop() for _ in range(cards_burned(self._rules))]
        shoe = self._rules.new_shoe(self._chance.getrandbits(256), top=burned + self._dealt)
        game = Round.deal(self._rules, self._bets, shoe)
        for action in self._live.actions:
            game = game.apply(action)
        return game

    def _feed(self, card: Card) -> None:
        self._live = self._live.feed(card)
        self._dealt.append(card)

    def _take_face(self, face: Face) -> Card:
        return self._take(lambda card: plain_face(self._rules, card) == face)

    def _take(self, is_wanted: Callable[[Card], bool]) -> Card:
        """Take any one of the wanted cards from the pile, or another if none is left."""
        card = next(filter(is_wanted, self._pile), self._pile[0])
        self._pile.remove(card)
        self._chance.shuffle(self._pile)  # Or the cards passed over would be the next ones taken.
        return card
