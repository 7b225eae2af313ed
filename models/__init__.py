"""Shipped weights and statistics, installed as `authorcli.models`."""
