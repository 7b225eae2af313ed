"""The case checks: what in the evidence would mislead any method."""
