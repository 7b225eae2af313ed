"""Each command's job, from paths or texts to result records."""
