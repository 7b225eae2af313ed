"""Spreading work over this machine's cores, or over a Dask cluster."""
