"""What every game gets, a folder or a file each. `rules.engine.registry` imports them all at start-up."""
