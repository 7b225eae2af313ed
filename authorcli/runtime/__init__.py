"""Plumbing that knows nothing of authorship: workers, devices, downloads, arrays and files."""
