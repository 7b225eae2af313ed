"""Burrows's Delta (2002) and cosine Delta (Smith and Aldridge, 2011)."""
