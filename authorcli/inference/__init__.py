"""From scores to probabilities, likelihood ratios, verdicts and their reasons."""
