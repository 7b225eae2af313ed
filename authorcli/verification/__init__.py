"""Methods that score a questioned text against one known author."""
