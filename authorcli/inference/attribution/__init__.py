"""From the members' scores to a ranking of the candidates and a verdict."""
