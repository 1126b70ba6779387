"""Cards, hands, money and the shoe: everything that needs no rules."""
