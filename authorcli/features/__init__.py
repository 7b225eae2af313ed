"""The units and n-grams that methods count: one definition for all of them."""
