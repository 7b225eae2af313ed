"""From files to writers and their own words."""
