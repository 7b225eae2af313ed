"""The command line: options in, one workflow call, one renderer out."""
