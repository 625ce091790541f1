"""How large a roll may be."""

MAX_LENGTH = 10_000
MAX_TERMS = 100
MAX_SUFFIXES = 20  # modifiers and labels on one term
MAX_DEPTH = 10
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000
MAX_TOTAL = 10**15  # JavaScript still holds it exactly
MAX_DICE = 1000  # before rerolls and explosions
MAX_EXPECTED = 3000  # with them, on average
MAX_THROWN = 5000  # with them, however the dice fall
