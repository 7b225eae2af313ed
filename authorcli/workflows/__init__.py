"""Each command's job, from paths to result records."""
