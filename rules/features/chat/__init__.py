"""The chat box: talk, whispers, and rolls in dice notation."""
