"""Reading sheets as people write them. `reading.read` is the way in; each game gives a `Vocabulary`."""
