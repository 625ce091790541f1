"""An Attack, from Snowball Onslaught (Y9) and Advantage (S5) to the slaying (S4, Y2)."""

from typing import cast

from rules.dice import Die
from rules.games.yuletide_skirmish import bonhommes, odds, paths, wassail
from rules.games.yuletide_skirmish.pieces import GIFTS, TOKENS, Token
from rules.games.yuletide_skirmish.position import Attack, Clash, Piece, Position, Step, Trail
from rules.games.yuletide_skirmish.referee import DECLINE, Option, Question, Referee, Total, task
from rules.games.yuletide_skirmish.squares import OTHER


def under_way(position: Position) -> Attack:
    assert position.attack, "the agenda holds a step of an Attack that was never declared"
    return position.attack


def target_name(position: Position, attack: Attack) -> str:
    return position.piece(attack.defender).placed if attack.defender else f"the Bonhomme on {attack.square}"


def declare(referee: Referee, attack: Attack) -> None:
    position = referee.position
    piece = position.piece(attack.attacker)
    position.attack = attack
    position.trail = Trail(start=piece.square, end=piece.square, struck=attack.square)
    referee.say(f"{piece.placed} Attacks {target_name(position, attack)}.")
    defence = [Step(name="advantage", side=OTHER[piece.side], piece=attack.defender)]
    referee.then(
        Step(name="snowball", side=piece.side, piece=piece.id),
        Step(name="advantage", side=piece.side, piece=piece.id),
        *(defence if attack.defender else []),
        Step(name="roll_attack"),
        Step(name="finish_attack"),
    )


def gifts_of(pieces: list[Piece]) -> list[Option]:
    return [Option("spend", piece.id, detail=gift) for piece in pieces for gift in GIFTS if piece.count(gift)]


def token_of(option: Option) -> Token:
    return cast(Token, option.detail)


def spending(position: Position, option: Option) -> str:
    return f"{TOKENS[token_of(option)]} from {position.piece(option.piece).placed}"


def briefly(position: Position, option: Option) -> str:
    """`spending`, short enough for a button on a phone."""
    piece = position.piece(option.piece)
    return f"{option.detail.title()}: {piece.name} on {piece.square}"


def take(position: Position, option: Option) -> None:
    position.piece(option.piece).change(token_of(option), -1)


class Snowball(Question, name="snowball"):
    title = "Snowball Onslaught"
    doing = "deciding whether allies add to the Attack"

    def prompt(self) -> str:
        so_far = len(under_way(self.position).snowballs)
        return "Take a token from an adjacent ally for +1 Attack?" + f" You have +{so_far}." * bool(so_far)

    def options(self) -> list[Option]:
        if not self.position.bought(self.side, "snowball"):
            return []
        allies = self.position.beside(self.position.piece(self.step.piece), self.side)
        given = under_way(self.position).snowballs
        return [*gifts_of([ally for ally in allies if ally.id not in given]), DECLINE]

    def label(self, option: Option) -> str:
        if option == DECLINE:
            return "That is enough" if under_way(self.position).snowballs else "No snowballs"
        return f"Take {briefly(self.position, option)}"

    def chance(self, option: Option) -> float:
        attack = under_way(self.position)
        snowballs = attack.snowballs + [option.piece] * (option != DECLINE)
        return odds.as_declared(self.position, attack.model_copy(update={"snowballs": snowballs}))

    def answer(self, referee: Referee, option: Option) -> None:
        if option != DECLINE:
            referee.say(f"Snowball Onslaught: +1 for {spending(self.position, option)}.")
            take(self.position, option)
            under_way(self.position).snowballs.append(option.piece)
            referee.then(self.step)


class Advantage(Question, name="advantage"):
    title = "Advantage"
    doing = "deciding whether to spend a token"

    def prompt(self) -> str:
        piece = self.position.piece(self.step.piece)
        does = "Attacks" if piece.id == under_way(self.position).attacker else "is Attacked"
        gain = (
            "cancel its Disadvantage" if odds.hindered(self.position, piece) else "keep the best of two rolls"
        )
        return f"{piece.placed} {does}. Spend an Advantage token to {gain}?"

    def options(self) -> list[Option]:
        position, attack = self.position, under_way(self.position)
        foe = attack.defender if self.step.piece == attack.attacker else attack.attacker
        masked = foe and position.sides[OTHER[self.side]].mummer == foe
        if masked or not (position.settings.advantage and position.piece(self.step.piece).count("advantage")):
            return []
        return [Option("spend", self.step.piece, detail="advantage"), DECLINE]

    def label(self, option: Option) -> str:
        return "Keep the token" if option == DECLINE else "Spend Advantage"

    def chance(self, option: Option) -> float:
        attack = under_way(self.position)
        spent = attack.at_advantage + [option.piece] * (option != DECLINE)
        return odds.as_declared(self.position, attack.model_copy(update={"at_advantage": spent}))

    def answer(self, referee: Referee, option: Option) -> None:
        if option != DECLINE:
            take(self.position, option)
            under_way(self.position).at_advantage.append(option.piece)
            referee.say(f"{self.position.piece(option.piece)} spends an Advantage token.")


def _roll(referee: Referee, piece: Piece, bonuses: odds.Bonuses) -> Total:
    position = referee.position
    edge = odds.edge(position, under_way(position), piece)
    note = {1: " at Advantage", -1: " at Disadvantage", 0: ""}[edge]
    if odds.hindered(position, piece):
        piece.change("disadvantage", -1)
        note = note or " (its tokens cancel)"
    rolls = [referee.roll(piece.dice, piece.side, f"for {piece}") for _ in range(1 + abs(edge))]
    kept = (max if edge > 0 else min)(rolls, key=sum)
    dice = [
        Die(sides=sides, face=face, marks=[] if faces is kept else ["removed"])
        for faces in rolls
        for sides, face in zip(piece.dice, faces, strict=True)
    ]
    added = "".join(f" {'+' if by > 0 else '−'} {abs(by)} ({why})" for why, by in bonuses.items() if by)
    arithmetic = " + ".join(map(str, kept)) + added
    total = sum(kept) + sum(bonuses.values())
    return Total(who=f"{piece}{note}", dice=dice, sum=arithmetic, total=total, side=piece.side)


@task
def roll_attack(referee: Referee, step: Step) -> None:
    position, attack = referee.position, under_way(referee.position)
    piece = position.piece(attack.attacker)
    totals = [_roll(referee, piece, odds.attack_bonuses(position, piece, attack))]
    if attack.defender:
        target = position.piece(attack.defender)
        totals.append(_roll(referee, target, odds.defence_bonuses(position, target, attack)))
    defence = totals[1].total if attack.defender else 0
    attack.total, attack.slays = totals[0].total, totals[0].total > defence
    referee.say(f"Attack {attack.total} against Defence {defence}.", *totals)
    if attack.defender:
        position.trail.clash = Clash(
            square=attack.square, side=piece.side, attack=attack.total, defence=defence
        )
    if attack.travels:
        piece.square = position.trail.end = paths.short_of(position, piece, attack.square)
    if attack.slays and attack.defender:
        referee.then(Step(name="giving", side=OTHER[piece.side], piece=attack.defender))


@task
def finish_attack(referee: Referee, step: Step) -> None:
    position, attack = referee.position, under_way(referee.position)
    piece, target = position.piece(attack.attacker), target_name(position, attack)
    position.attack = None
    if not attack.slays:
        stops = "stays" if piece.square == position.trail.start else "stops"
        referee.say(f"The Attack fails, and {piece} {stops} on {piece.square}.", tone="outcome")
        return
    if attack.defender:
        bonhommes.slay(position, position.piece(attack.defender))
    else:
        position.bonhommes.remove(attack.square)
    if attack.travels and paths.may_stand(position, piece, attack.square):
        piece.square = position.trail.end = attack.square
    referee.say(f"{piece} slays {target}.", tone="outcome")
    referee.then(Step(name="count_survivors"))
    if attack.defender:
        _reward(referee, piece)
    else:
        throw = Step(name="throw", side=piece.side, piece=piece.id, count=attack.total)
        referee.then(throw, Step(name="replace_bonhomme"))


def _reward(referee: Referee, piece: Piece) -> None:
    position = referee.position
    if position.starter:
        wassail.gain(referee, piece, "advantage")
    if position.applies(piece, "encore") and not piece.had_encore:
        piece.had_encore = True
        ending = next(n for n, step in enumerate(position.agenda) if step.name == "end_activation")
        position.agenda.insert(ending + 1, Step(name="encore", side=piece.side, piece=piece.id))
