"""Forensic authorship attribution and verification."""
