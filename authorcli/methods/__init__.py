"""The published methods, which turn representations into scores."""
