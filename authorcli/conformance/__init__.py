"""The checks that every plugin should pass, as the built-in ones do."""
