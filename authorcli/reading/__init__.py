"""From files to normalised text."""
