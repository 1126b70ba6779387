"""Every deal of a tiny shoe, played through Round. It shares no arithmetic with the analysis."""

from collections import Counter, defaultdict
from fractions import Fraction

from blackjack_rules import Action, EmptyShoeError, Rank, Round, Shoe, Suit
from blackjack_rules.strategy import Chart, basic_strategy

BET = 5
LESS = 2  # Less than a full double, and than a full insurance bet.
INSURING = (Action.INSURE, Action.EVEN_MONEY)


class TinyShoe:
    """A *world* is one way that the cards can have come: its chance, its cards and its round.

    The cards are ranks in one word, such as "AA6T", or else a list of cards with their suits.
    A *move* is an action and its amount, which is ``None`` for the full one.
    """

    def __init__(self, rules, cards, chart=None, side_bet=None):
        self.rules, self.chart, self.side_bet, self.cards = rules, chart, side_bet, Counter(cards)
        ranks = [rank for rank in Rank if rank not in rules.removed_ranks]
        deck = ranks * 4 if isinstance(cards, str) else [r + suit for r in ranks for suit in Suit]
        self.removed = list((Counter(deck * rules.decks) - self.cards).elements())
        self.bets = [BET] * (1 + rules.switch)
        self.decisions, self.decisions_for_less, self.endings = [], [], []

    def play(self, cards, moves):
        """Return the round after the moves, or ``None`` if it asks for a further card."""
        top = [card.ljust(2, "S") for card in cards]
        # Nothing is burned from a stacked shoe, so there the cards go on top of a shuffled one.
        shoe = self.rules.new_shoe(0, top=top) if self.rules.burn_cards else Shoe.stacked(top)
        sides = self.side_bet and {0: {self.side_bet: BET}}
        try:
            game = Round.deal(self.rules, self.bets, shoe, side_bets=sides)
            for action, amount in moves:
                game = game.apply(action, amount=amount)
        except EmptyShoeError:
            return None
        return game if shoe.size - game.shoe.remaining <= len(cards) else None

    def worlds(self, chance, cards, moves):
        """Play the moves, and branch on each further card that the round asks for."""
        if game := self.play(cards, moves):
            yield chance, cards, game
            return
        left = self.cards if self.rules.infinite_deck else self.cards - Counter(cards)
        assert left, "the shoe is too tiny"
        for card, count in left.items():
            yield from self.worlds(chance * Fraction(count, left.total()), (*cards, card), moves)

    def moves(self, view):
        """Return the chart's move, or else every move, in full and where it may be for less."""
        if self.chart:
            return [(self.chart.advise(view), None)]
        for_less = [(choice.action, LESS) for choice in view.choices if choice.can_be_less]
        return [(action, None) for action in view.legal_actions] + for_less

    def net(self, worlds, moves=()):
        """Sum chance times net. The player decides once for all worlds that look the same."""
        total, alike = Fraction(0), defaultdict(list)
        for chance, cards, game in worlds:
            if game.is_over:
                total += chance * Fraction(game.settlement.net) / sum(self.bets)
                self.endings.append((chance, game.settlement))
            else:
                alike[game.view()].append((chance, cards))
        for view, hidden in alike.items():
            nets = {}
            for move in self.moves(view):
                course = (*moves, move)
                nets[move] = self.net([w for h in hidden for w in self.worlds(*h, course)], course)
            weight = sum(chance for chance, _ in hidden)
            in_full = {action: net / weight for (action, less), net in nets.items() if not less}
            for_less = {action: net / weight for (action, less), net in nets.items() if less}
            self.decisions.append((view, in_full))
            if for_less:
                self.decisions_for_less.append((view, for_less))
            # Best play is without insurance, but a policy may take it.
            total += max(n for (a, _), n in nets.items() if self.chart or a not in INSURING)
        return total

    def house_edge(self):
        return float(-self.net(self.worlds(Fraction(1), (), ())))


def splitting_everything(rules):
    rows = basic_strategy(rules).to_dict()
    for label, cells in rows.items():
        if label.startswith(("pair", "power split")):
            cells.update(dict.fromkeys(cells, "P" if label.startswith("pair") else "X"))
    return Chart(rows)
