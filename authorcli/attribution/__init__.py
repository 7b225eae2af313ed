"""Methods that score a text against each candidate author."""
