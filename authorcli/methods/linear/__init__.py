"""Linear models over views of the text."""
