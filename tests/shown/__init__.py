"""What a player is shown, worked out a second time.

These modules import nothing from the library. They read its rules' options and its events' dicts.

- `felt` lays out a round's cards and money from its events, and `ledger` a table's.
- `turns` and `payouts` apply the rules to them: whose turn it is, and what each wager gets.
- `expected` says what each view, the history and the Gymnasium observation should then hold.

A new rule goes in `turns` or `payouts`, a new event in `felt`, and a new field in `expected`.
"""
