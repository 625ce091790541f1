"""Settling the ratings that were found: which stand, which are impossible, and which were given twice."""

from rules.vocabulary import Found, Rating


def settle(found: Found) -> None:
    """Leave each trait one rating, and name every other."""
    firm = {rating.trait.name for rating in found.ratings if not rating.weak}
    kept: list[Rating] = []
    first: dict[str, Rating] = {}
    for rating in found.ratings:
        trait, earlier = rating.trait, first.get(rating.trait.name)
        if rating.weak and trait.name in firm and not trait.named:
            found.skip(rating.line)
        elif rating.value is None:
            found.impossible.append(rating)
            found.problems.append(_impossible(rating))
        elif earlier and earlier.value != rating.value:
            found.problems.append(
                f"{trait.name} is given twice, as “{earlier.written}” and “{rating.written}”. "
                "The first is kept."
            )
        elif earlier:
            found.skip(rating.line, f"{rating.written} ({trait.name} is given twice)")
            earlier.note += f"\t{rating.title}\t{rating.note}"
        else:
            kept.append(rating)
            first |= {} if trait.named else {trait.name: rating}
    if not found.ratings:
        found.problems.append("No ratings were found in this text.")
    found.ratings = kept


def _impossible(rating: Rating) -> str:
    trait = rating.trait
    scale = f"a number from {trait.numbers[0]} to {trait.numbers[-1]}" if trait.numbers else ""
    return f"“{rating.written}” is not read: {trait.name} is {scale or 'one of d4, d6, d8, d10 and d12'}."
