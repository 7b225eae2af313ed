"""A plugin's classifier as one member of a model."""
