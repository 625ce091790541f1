"""From text to a `Formula`: parse by the grammar, then build the tree term by term."""

import re
from dataclasses import dataclass
from typing import Any

from lark import Token, Tree, UnexpectedInput

from rules.notation import bounds, doubts, modifiers, reach
from rules.notation.formula import Formula
from rules.notation.grammar import parser
from rules.notation.limits import (
    MAX_DEPTH,
    MAX_DICE,
    MAX_LENGTH,
    MAX_NUMBER,
    MAX_SIDES,
    MAX_SUFFIXES,
    MAX_TERMS,
)
from rules.notation.modifiers import Modifier
from rules.notation.source import Rewrite, Span, Unreadable, number
from rules.notation.tree import Dice, Group, Keep, Node, Number, Pool, Product, Sum, Term
from rules.words import clipped

Branch = Any  # a lark tree or token, as the grammar's rules promise


def parse(text: str, secret: bool) -> Formula:
    text = text.strip()
    if not text:
        raise Unreadable("Say what to roll, such as /roll 2d6+1.")
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"A roll may have at most {MAX_LENGTH:,} characters.")
    source = Span.of(text, secret)
    try:
        tree = parser().parse(source.whole_scanned)
    except UnexpectedInput as error:
        at_end = getattr(error, "token", None) is not None and error.token.type == "$END"  # type: ignore[attr-defined]
        raise _no_operand(source, len(text) if at_end else error.pos_in_stream or 0) from None
    formula = _Builder(source).formula(tree)
    bounds.check(formula.sum)
    return formula


def _no_operand(source: Span, at: int) -> Unreadable:
    """Anything may follow a term, so the parser stops only where a term or a closing bracket is missing."""
    rest = source.between(at, source.end)
    before = source.whole_scanned[:at].rstrip()
    if not rest.typed.strip():
        if before.endswith(tuple("+-*/")):
            message = "The roll ends in a sign, with no dice or number after it."
            return Unreadable(message, source.whole[: len(before) - 1])
        return Unreadable("A bracket is not closed.", source.whole + ("}" if "{" in before else ")"))
    if before.endswith("*") and rest.scanned.startswith("*"):
        return source.between(at - 1, at + 1).refusal("a roll has no powers")
    if before.endswith("-") and (found := doubts.find(r"^(?-i:h|hidden|private)$", rest)):
        roll = source.whole[: len(before)].rstrip("- ")
        why = "some bots take it to mean a private roll"
        return source.between(len(before) - 1, found.end).refusal(why, Rewrite(roll, True), f"{roll}dh1")
    if before.endswith("-") and (found := doubts.find(r"^[lh]\b", rest)):
        dropped = f"{source.whole[: len(before) - 1].rstrip()}d{found.scanned.lower()}1{found.after}"
        return found.refusal("to drop the lowest die write dl, and for the highest dh", dropped)
    rewrites = []
    if not before and (die := doubts.find(doubts.DIE_AS_WORD, rest)):
        words, roll = die.before.strip(" :,#"), source.whole[die.start :]
        rewrites = [f"{roll} {words}"]
    elif before.endswith("-"):
        rewrites = [f"{source.whole[: len(before) - 1]} # {rest.typed}"]
    message = f"Expected dice or a number at “{clipped(rest.typed.strip(), 20)}”."
    return Unreadable(message if rewrites else f"{message} Try /roll 2d6+1.", *rewrites)


@dataclass
class _Label:
    node: Node
    span: Span
    bare: bool

    @property
    def text(self) -> str:
        return self.span.typed if self.bare else self.span.typed[1:-1].strip()


class _Builder:
    def __init__(self, source: Span) -> None:
        self.source = source
        self.labels: list[_Label] = []
        self.operands = 0
        self.last_dice = 0  # where the last dice stand
        self.notation_end = 0  # where the last token that is not a label ends
        self.depth = 0

    def formula(self, tree: Tree[Token]) -> Formula:
        branches: list[Branch] = tree.children
        total = self.sum(branches[0])
        comment = self.comment(branches[1], total) if len(branches) > 1 else ""
        inner = [label for label in self.labels if label.span.start < self.notation_end]
        last = self.labels[len(inner) :]
        if last and not inner:
            # All that follows the notation names the roll.
            whole = len(last) > 1 or last[0].bare or len(branches) > 1
            return Formula(total, self.source.whole[last[0].span.start :] if whole else last[0].text)
        if len(self.labels) == 1 and inner[0].bare and inner[0].span.start > self.last_dice and not comment:
            return Formula(total, inner[0].text)
        if len(last) > 1 and last[-1].bare and not comment:
            comment = self.labels.pop().text
        for label in self.labels:
            text = re.sub(r"[\[\]［］]", "", label.text)
            label.node.label = f"{label.node.label} {text}".strip()
        return Formula(total, comment)

    def comment(self, token: Token, total: Sum) -> str:
        span = self.source.token(token)
        mark = 2 if token.startswith("/") else 1
        words = span.between(span.end - len(span.typed[mark:].lstrip()), span.end)
        if not total.all_dice():
            doubts.check_words(span, total)
        if token.type == "BANG_COMMENT":
            try:
                doubts.check_words(words, total)
            except Unreadable:
                why = "! could make the dice explode, or start a label"
                bang = span.between(span.start, span.start + 1)
                raise bang.refusal(why, bang.attached("!"), bang.replaced("#")) from None
        elif token.startswith("//") and words.scanned[:1].isdigit():
            slashes = span.between(span.start, span.start + 2)
            why = "it could divide, or start a label"
            raise slashes.refusal(why, slashes.replaced("/"), slashes.replaced("#"))
        return words.typed.removesuffix("*/").strip() if token.startswith("/*") else words.typed

    def sum(self, tree: Branch) -> Sum:
        terms: list[Term] = []
        sign = 1
        for branch in tree.children:
            if isinstance(branch, Token):
                sign = _sign(branch)
            else:
                self.add_product(terms, sign, branch)
        return Sum(terms)

    def add_product(self, terms: list[Term], sign: int, tree: Branch) -> None:
        first, *rest = tree.children
        own_sign, node, suffixes = self.factor(first)
        terms.append(Term(sign * own_sign, node))
        self.add_suffixes(terms, node, suffixes, first)
        for operator, factor in zip(rest[::2], rest[1::2], strict=True):
            own_sign, node, suffixes = self.factor(factor)
            step = ("*" if operator.type == "TIMES" else "/", node if own_sign > 0 else _negated(node))
            so_far = terms[-1].node
            if isinstance(so_far, Product) and so_far.rounding == "floor":
                so_far.steps.append(step)
            else:
                terms[-1].node = Product(so_far, [step])
            self.add_suffixes(terms, node, suffixes, factor)

    def factor(self, tree: Branch) -> tuple[int, Node, list[Token]]:
        branches, sign = list(tree.children), 1
        if isinstance(branches[0], Token) and branches[0].type == "SIGN":
            token = branches.pop(0)
            span, sign = self.source.token(token), _sign(token)
            if token == "+" and span.before.endswith("+"):
                message = "Expected dice or a number at “+”: some bots take ++ to add to each die."
                raise Unreadable(message, span.replaced(""))
        atom = branches[0]
        if isinstance(atom, Token):
            node = self.operand(atom)
            self.notation_end = self.source.token(atom).end
        else:
            node = getattr(self, atom.data)(atom)
            self.notation_end = atom.meta.end_pos
        return sign, node, branches[1:]

    def operand(self, token: Token) -> Node:
        self.operands += 1
        if self.operands > MAX_TERMS:
            raise Unreadable(f"A roll may have at most {MAX_TERMS} terms.")
        if token.type == "NUMBER":
            return Number(number(token, MAX_NUMBER, "A number in a roll may be at most {}."))
        count, _, sides = token.lower().partition("d")
        return self.dice(token, count.strip() or "1", sides.strip())

    def dice(self, token: Token, count: str, sides: str) -> Dice:
        span = self.source.token(token)
        self.last_dice = span.start
        fate = sides.startswith("f")
        digits = "3" if fate else sides.replace("%", "100")
        dice = Dice(
            number(count, MAX_DICE, "A roll may have at most {} dice."),
            number(digits, MAX_SIDES, "A die may have at most {} sides."),
            fate=fate,
        )
        if dice.count < 1 or not dice.sides:
            rewrites = [span.replaced(f"{count}d100")] if sides == "00" else []
            written = clipped(f"{count}d{sides}", 20)
            raise Unreadable(f"{written} needs at least one die, of at least one side.", *rewrites)
        return dice

    def brackets(self, tree: Branch) -> Group:
        opening, *members, closing = tree.children
        if opening + closing not in ("()", "{}"):
            raise self.source.token(closing).refusal(f"it does not close the {opening} before it")
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable(f"Brackets may be nested at most {MAX_DEPTH} deep.")
        group = Group([self.sum(member) for member in members])
        self.depth -= 1
        return group

    def counted_dice(self, tree: Branch) -> Dice:
        brackets, sides = tree.children
        count = self.brackets(brackets)
        if count.all_dice():
            raise self.source.token(sides).refusal("the number of dice cannot be rolled in the same line")
        return self.dice(sides, str(bounds.extremes(count)[0]), sides[1:].lower())

    def function(self, tree: Branch) -> Node:
        token, brackets = tree.children
        name, group = token.lower(), self.brackets(brackets)
        if name in ("min", "max"):
            modifiers.add_keep(group, Keep("kh" if name == "max" else "kl", 1))
            return group
        first = group.members[0].terms[0]
        alone = len(group.members) == len(group.members[0].terms) == 1 and first.sign > 0
        if alone and isinstance(first.node, Product) and first.node.rounding == "floor":
            operators = [operator for operator, _ in first.node.steps]
            if name != "floor" and operators.count("/") == 1 and operators[-1] == "/":
                first.node.rounding = name
                return first.node
        if name == "floor" and len(group.members) == 1:
            return group
        raise self.source.token(token).refusal(f"it takes one division, as in {name}(3d6 / 2)")

    def add_suffixes(self, terms: list[Term], node: Node, suffixes: list[Token], factor: Branch) -> None:
        if len(suffixes) > MAX_SUFFIXES:
            raise Unreadable(f"A term may have at most {MAX_SUFFIXES} modifiers and labels.")
        for token in suffixes:
            span = self.source.token(token)
            if token.type == "STRAY":
                doubts.refuse_stray(span, node)
            elif token.type == "TAG":
                doubts.check_tag(span)
                self.labels.append(_Label(node, span, bare=False))
            elif token.type == "WORDS":
                doubts.check_words(span, node)
                doubts.check_sign_after(span)
                self.labels.append(_Label(node, span, bare=True))
            else:
                self.modify(
                    terms, node, token, braces=self.source.whole_scanned[factor.meta.start_pos] == "{"
                )
                self.notation_end = span.end
                # A keep may have gathered the terms so far into one.
                if not any(each is node for each in [terms[-1].node, *terms[-1].node.children()]):
                    node = terms[-1].node

    def modify(self, terms: list[Term], node: Node, token: Token, braces: bool) -> None:
        span = self.source.token(token)
        if not Sum(terms).all_dice() and not isinstance(node, Group):
            doubts.refuse_stray(span, node)
        if token.type == "ADVANTAGE":
            reach.advantage(terms, node, span)
        elif token.type == "KEEP_IN_WORDS":
            reach.keep(terms, node, span, reach.keep_in_words(span), in_words=True)
        elif token.type == "KEEP":
            reach.keep(terms, node, span, modifiers.read_keep(Modifier(span)), in_words=False)
        elif token.type == "SUCCESS":
            reach.compare(terms, node, Modifier(span), braces)
        elif isinstance(node, Dice):
            modifiers.FOR_DICE[token.type](node, Modifier(span))
        elif token.type == "FAILURE" and isinstance(node, Pool):
            modifiers.add_failure(node, Modifier(span))
        else:
            rewrites = []
            for die in re.finditer(doubts.DIE_AS_WORD, span.before, re.I):
                at = die.end()
                rewrites = [span.before[:at] + span.typed.replace(" ", "") + span.before[at:] + span.after]
            raise span.refusal(
                "it belongs straight after the dice that it changes", *rewrites, span.as_comment()
            )


def _sign(token: Token) -> int:
    return 1 if token.lower() in ("+", "plus") else -1


def _negated(node: Node) -> Group:
    return Group([Sum([Term(-1, node)])])
