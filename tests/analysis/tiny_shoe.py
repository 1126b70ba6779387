"""Every deal of a tiny shoe, played through Round. It shares no arithmetic with the analysis."""

from collections import Counter, defaultdict
from fractions import Fraction

from blackjack_rules import Action, EmptyShoeError, Rank, Round, Shoe, Suit
from blackjack_rules.strategy import Chart, basic_strategy

BET = 5


class TinyShoe:
    """A *world* is one way that the cards can have come: its chance, its cards and its round.

    The cards are ranks in one word, such as "AA6T", or else a list of cards with their suits.
    """

    def __init__(self, rules, cards, chart=None, side_bet=None):
        self.rules, self.chart, self.side_bet, self.cards = rules, chart, side_bet, Counter(cards)
        ranks = [rank for rank in Rank if rank not in rules.removed_ranks]
        deck = ranks * 4 if isinstance(cards, str) else [r + suit for r in ranks for suit in Suit]
        self.removed = list((Counter(deck * rules.decks) - self.cards).elements())
        self.bets = [BET] * (1 + rules.switch)
        self.decisions, self.endings = [], []

    def worlds(self, chance, cards, actions):
        """Play the actions, and branch on each further card that the round asks for."""
        shoe = Shoe.stacked([card.ljust(2, "S") for card in cards])
        sides = self.side_bet and {0: {self.side_bet: BET}}
        try:
            game = Round.deal(self.rules, self.bets, shoe, side_bets=sides)
            for action in actions:
                game = game.apply(action)
        except EmptyShoeError:
            left = self.cards if self.rules.infinite_deck else self.cards - Counter(cards)
            assert left, "the shoe is too tiny"
            for card, count in left.items():
                share = Fraction(count, left.total())
                yield from self.worlds(chance * share, (*cards, card), actions)
        else:
            yield chance, cards, game

    def net(self, worlds, actions=()):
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
            for action in [self.chart.advise(view)] if self.chart else view.legal_actions:
                course = (*actions, action)
                nets[action] = self.net(
                    [w for h in hidden for w in self.worlds(*h, course)], course
                )
            weight = sum(chance for chance, _ in hidden)
            self.decisions.append((view, {action: net / weight for action, net in nets.items()}))
            total += max(nets[a] for a in nets if a not in (Action.INSURE, Action.EVEN_MONEY))
        return total

    def house_edge(self):
        return float(-self.net(self.worlds(Fraction(1), (), ())))


def splitting_everything(rules):
    rows = basic_strategy(rules).to_dict()
    for label, cells in rows.items():
        if label.startswith(("pair", "power split")):
            cells.update(dict.fromkeys(cells, "P" if label.startswith("pair") else "X"))
    return Chart(rows)
