"""The smallest host: one round, played by typing the name of each action."""

from blackjack_rules import IllegalActionError, Round, presets

game = Round.deal(presets.CLASSIC, bets=[10])
while hand := game.active_hand:
    print(f"You have {hand} ({hand.label}) against {game.dealer}.")
    try:
        game = game.apply(input(f"{', '.join(game.legal_actions)}? ").strip().lower())
    except IllegalActionError as error:
        print(error)
    except (EOFError, KeyboardInterrupt):
        game = game.void()
for hand in game.boxes[0].hands:
    print(f"You end with {hand} ({hand.total}) against {game.dealer} ({game.dealer.total}).")
print(*(wager.outcome for wager in game.settlement.wagers), f"{game.settlement.net:+}")
