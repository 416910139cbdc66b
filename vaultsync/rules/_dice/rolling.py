"""Rolling a formula. A pool's first dice are thrown first, and then its extra dice, from the left."""

from dataclasses import dataclass

from vaultsync.rules._cup import Cup
from vaultsync.rules._dice.terms import Again, Bracket, Formula, Negative, Pool, Sum, Term, calculate, meets
from vaultsync.rules._results import Die, Number, Outcome, Result, write_number


@dataclass(slots=True)
class _Lying:
    face: int
    notes: list[str]
    kept: bool = True


def roll_formula(formula: Formula, cup: Cup) -> Result:
    dice: list[Die] = []

    def evaluate(term: Term) -> tuple[Number, str]:
        match term:
            case Pool():
                lying = _roll_pool(term, term.size(evaluate(term.dice)[0]), cup)
                dice.extend(_shown(term, die) for die in lying)
                subtotal = sum(term.score(die.face) for die in lying if die.kept)
                return subtotal, f"{term.text} [{subtotal}]"
            case Sum(sign, left, right):
                (first, before), (second, after) = evaluate(left), evaluate(right)
                return calculate(sign, first, second), f"{before} {sign} {after}"
            case Bracket(inner):
                value, text = evaluate(inner)
                return value, f"({text})"
            case Negative(inner):
                value, text = evaluate(inner)
                return -value, f"-{text}"
        return term, write_number(term)

    exact, working = evaluate(formula.term)
    total = formula.rounded(exact)
    working = formula.term.text if isinstance(formula.term, Pool) else working
    working += f" = {write_number(exact)}" + ("" if total == exact else f", rounded to {total}")
    return Result(Outcome(write_number(total), formula.label(total)), total, working, tuple(dice))


def _throw(pool: Pool, cup: Cup) -> int:
    if pool.shape.digits:
        return int("".join(str(cup.d(sides)) for sides in pool.shape.digits))
    return cup.throw(pool.shape.faces, pool.shape.name)


def _roll_pool(pool: Pool, size: int, cup: Cup) -> list[_Lying]:
    dice = [_Lying(_throw(pool, cup), []) for _ in range(size)]
    if pool.unique:
        seen: set[int] = set()
        for die in dice:
            while die.face in seen:
                die.face, die.notes = _throw(pool, cup), ["rerolled to differ"]
            seen.add(die.face)
    for again in pool.agains:
        dice = [after for die in dice for after in _roll_again(pool, again, die, cup)]
    kept = pool.kept(len(dice))
    for place, die in enumerate(sorted(dice, key=lambda die: die.face)):
        die.kept = place in kept
    if pool.order:
        dice.sort(key=lambda die: die.face, reverse=pool.order == "falling")
    return dice


def _roll_again(pool: Pool, again: Again, die: _Lying, cup: Cup) -> list[_Lying]:
    faces = [die.face]
    while len(faces) <= again.times and meets(faces[-1], again.when):
        faces.append(_throw(pool, cup))
    if len(faces) == 1:
        return [die]
    if again.how == "r":
        return [_Lying(faces[-1], [*die.notes, f"was {' then '.join(map(str, faces[:-1]))}"])]
    if again.how == "!!":
        return [_Lying(sum(faces), [*die.notes, " + ".join(map(str, faces))])]
    die.notes.append("exploded")
    return [die, *(_Lying(face, ["exploded"]) for face in faces[1:-1]), _Lying(faces[-1], ["extra die"])]


def _shown(pool: Pool, die: _Lying) -> Die:
    if not die.kept:
        return Die(pool.shape.name, die.face, False, ", ".join([*die.notes, "dropped"]))
    score = pool.score(die.face)
    verdict = ["success" if score > 0 else "cancels a success"] if pool.counts and score else []
    return Die(pool.shape.name, die.face, bool(verdict) or not pool.counts, ", ".join(die.notes + verdict))
