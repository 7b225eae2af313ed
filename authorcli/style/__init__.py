"""Representations: the ways of turning a parsed text into numbers."""
