"""Random tables, which the GM types or pastes as a list and rolls on."""
