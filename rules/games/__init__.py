"""One package a game, each with a `GAME`."""
