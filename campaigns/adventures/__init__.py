"""Adventure files: writing them, adding them to a table, and keeping them in a library."""
