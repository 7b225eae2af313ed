"""From scores to probabilities, likelihood ratios and verdicts."""
