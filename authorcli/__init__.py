"""Forensic authorship attribution and verification. The Python API is `authorcli.workflows`."""
