"""From pair scores to a bounded likelihood ratio and a verdict."""
