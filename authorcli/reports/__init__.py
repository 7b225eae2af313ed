"""Renderers of result records."""
