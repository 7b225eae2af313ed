"""The command line: options in, one command, one renderer out."""
