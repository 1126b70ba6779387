"""Files of charts, and the tables that index plays share with them, as people type them."""
