"""Modifiers that may reach back past the last term: advantage, keeping, and comparing.

Each is given `terms`, the sum so far. The last of them is the one that the modifier follows.
"""

import re

from rules.notation.grammar import HOW_MANY, NUMBER_WORDS
from rules.notation.limits import MAX_DICE
from rules.notation.modifiers import Modifier, add_keep, add_success
from rules.notation.source import Span, number
from rules.notation.tree import Dice, Group, Keep, Node, Pool, Sum, Term


def advantage(terms: list[Term], last: Node, span: Span) -> None:
    how = "kl" if "dis" in span.scanned.lower() else "kh"
    dice = Sum(terms).all_dice()
    d20s = [each for each in dice if each.sides == 20]
    meant = [each for each in d20s if each is last] or d20s or dice
    if len(meant) == 1 and meant[0].count == 1 and not meant[0].keeps:
        meant[0].count, meant[0].keeps = 2, [Keep(how, 1)]
        return
    rolled = str(Sum(terms))
    rewrites = []
    if len(meant) == 1 and not meant[0].keeps:
        count, name = meant[0].count, meant[0].name
        one_more = f"{count + 1}{name.removeprefix(str(count))}{how}{count}"
        rewrites = [rolled.replace(name, each, 1) + span.after for each in (f"{name}{how}1", one_more)]
    raise span.refusal(
        "tabletops disagree on what advantage does to several dice",
        *rewrites,
        f"{{{rolled}, {rolled}}}{how}1{span.after}",
        span.as_comment(),
    )


def keep_in_words(span: Span) -> Keep:
    words = span.scanned.lower()
    found = re.search(rf"(?<![a-z]){HOW_MANY}|[0-9]+", words)
    count = found[0] if found else "1"
    if count in NUMBER_WORDS:
        count = str(NUMBER_WORDS.index(count) + 1)
    if "drop" in words:
        how = "dh" if re.search("high|best|top", words) else "dl"
    else:
        how = "kl" if re.search("low|worst|bottom", words) else "kh"
    return Keep(how, number(count, MAX_DICE, "At most {} dice can be kept or dropped."))


def keep(terms: list[Term], last: Node, span: Span, keep: Keep, in_words: bool) -> None:
    """`4d6kh3` keeps among the last term's dice, and `d8 + d10 + d6 keep 2` among all."""
    dice_terms = [term for term in terms if term.node.all_dice()]
    pooled = Sum(dice_terms)
    several = len(dice_terms) > 1 and pooled.only_adds_dice and not any(d.keeps for d in pooled.all_dice())
    others = [term for term in terms if not term.node.all_dice()]
    of_all = Sum([Term(1, Group([pooled], by_die=True, keeps=[keep])), *others])
    detached = in_words or span.follows_space
    if isinstance(last, Pool) and last.all_dice():
        if not (several and detached) or (keep.count < last.size and not in_words):
            add_keep(last, keep, *([f"{of_all}{span.after}"] if several else []))
            return
        if keep.count < last.size:
            why = "it could choose among all the dice, or only the last ones"
            raise span.refusal(why, f"{of_all}{span.after}", span.attached(str(keep)))
    if several and detached:
        group = Group([pooled])
        add_keep(group, keep)
        terms[:] = [Term(1, group), *others]
    elif detached and len(dice := Sum(terms).all_dice()) == 1:
        add_keep(dice[0], keep)
    else:
        raise span.refusal(
            "put it straight after the dice to choose from, as in 4d6kh3 + 2", span.as_comment()
        )


def compare(terms: list[Term], last: Node, modifier: Modifier, braces: bool) -> None:
    """`5d10>=7` counts dice, and `(d20 + 5)>=15` compares a total. What could be either is refused."""
    span, so_far = modifier.span, Sum(terms)
    condition = modifier.condition(bare=">=")
    as_total = [f"({so_far}){condition}{span.after}", span.as_comment()]
    earlier = [term.node for term in terms[:-1]]
    if not isinstance(last, Pool) or not all(isinstance(node, Pool) and node.success for node in earlier):
        rewrites = [f"{{{so_far}}}{condition}{span.after}"] if so_far.only_adds_dice else []
        if len(dice := so_far.all_dice()) == 1 and dice[0].count > 1:
            spelled = dice[0].spelling()
            rewrites.append(str(so_far).replace(spelled, f"({spelled}{condition})", 1) + span.after)
        raise span.refusal(
            "tabletops disagree on whether it tests each die or the total", *rewrites, *as_total
        )
    compounds = isinstance(last, Dice) and last.explosion and last.explosion.compounds
    if isinstance(last, Dice) and last.count > 1 and condition.number > last.high and not compounds:
        raise span.refusal(f"it tests each die, and none of {last.name} shows that much", *as_total)
    if isinstance(last, Group) and braces and len(last.members) == 1:
        if last.members[0].only_adds_dice:
            last.by_die = True
        elif sum(each.count for each in last.all_dice()) > 1:
            why = "tabletops disagree on whether it tests each die or the total"
            raise span.refusal(why, f"{so_far}{condition}{span.after}")
    add_success(last, modifier)
