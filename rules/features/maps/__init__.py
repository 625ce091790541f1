"""Maps, their fog, and the tokens and marks on them. Every place is in pixels of the map's picture."""
