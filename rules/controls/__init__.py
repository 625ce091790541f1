"""The commands that every game shares. Each module here is imported at start-up."""
