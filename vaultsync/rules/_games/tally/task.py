"""A task: a d20 against three times its level."""

from typing import NamedTuple

from vaultsync.rules._cup import Cup
from vaultsync.rules._errors import RulesError
from vaultsync.rules._games.counting import odds_of
from vaultsync.rules._games.tally import sources as tags
from vaultsync.rules._games.tally.sources import Source
from vaultsync.rules._inputs import Input
from vaultsync.rules._model import RollKind, Setup
from vaultsync.rules._results import Die, Factor, Odds, Outcome, Result

MAX_GEAR = 2
TOP_LEVEL = 10

_OUTSIDE_THRESHOLD = {"scene": ", as a scene tag", "auto": ", by itself", "hinder": ", reversed"}


class _Task(NamedTuple):
    sources: list[Source]
    eased: int
    level: int


def task_threshold(level: int) -> int:
    return 2 if level <= 3 else 3 if level <= 6 else 4 if level <= 8 else 5


def outcome_of(face: int, level: int) -> Outcome:
    over = face - 3 * level
    if face == 1:
        return tags.FAIL_AND
    if over < 0:
        return tags.FAIL_BUT if over <= -6 else tags.SUCCESS_BUT
    return tags.SUCCESS if over <= 4 else tags.SUCCESS_AND


def _task(setup: Setup) -> _Task:
    level, sources = setup.number("level"), tags.sources_in(setup, "ease", "gear", "scene", "auto", "hinder")
    chosen = [source for source in sources if source.eases and source.input in ("ease", "gear")]
    if (gear := sum(source.input == "gear" for source in chosen)) > MAX_GEAR:
        raise RulesError(f"At most {MAX_GEAR} pieces of gear ease a task, and this has {gear}.", "Drop some.")
    if len(chosen) > task_threshold(level):
        cause = f"The Task Threshold at level {level} is {task_threshold(level)}, and {len(chosen)} sources ease it."
        raise RulesError(cause, "Keep the best.")
    eased = max(0, level - sum(source.steps for source in sources if source.eases))
    return _Task(sources, eased, eased - sum(source.steps for source in sources if not source.eases))


def _factors(task: _Task, level: int) -> list[Factor]:
    factors = []
    for source in task.sources:
        steps = min(source.steps, level)
        level -= max(steps, 0)
        if not source.eases:
            why = f"hinders by {-steps}"
        elif steps:
            why = f"eases by {steps}{_OUTSIDE_THRESHOLD.get(source.input, '')}"
        else:
            why = "easing stops at level 0"
        factors.append(Factor(str(source.tag), bool(steps), why))
    return factors


def _roll(setup: Setup, cup: Cup) -> Result:
    task, face, level = _task(setup), cup.d(20), setup.number("level")
    outcome, earning = outcome_of(face, task.level), tags.earning_tallies(task.sources, face)
    changes = [f"eased to {task.eased}"] * (task.eased != level)
    changes += [f"hindered to {task.level}"] * (task.level != task.eased)
    return Result(
        outcome,
        face,
        f"{', '.join([f'Level {level}', *changes])}: {face} against DC {3 * task.level}",
        (Die("d20", face),),
        factors=tuple(_factors(task, level)),
        follows=(tags.MEANING[outcome], *tags.tally_lines(earning)),
        facts={"level": task.level, "dc": 3 * task.level, "tallies": [tag.name for tag in earning]},
        record="Mark tallies" if earning else "",
    )


def _odds(setup: Setup) -> Odds:
    level = _task(setup).level
    return odds_of(tags.MEANING, [20], lambda face: outcome_of(face, level))


TASK = RollKind(
    name="tally",
    title="Tag & Tally",
    about="A d20 against three times the task's level. Each tag eases or hinders the level by its tier.",
    example='tally level=4 ease="[Climber T2 (3)]" gear=Rope hinder=Tired',
    inputs=(
        Input("level", "Level", "number", 3, maximum=TOP_LEVEL, required=True),
        Input("ease", "Easing tags", "tags", (), "Such as Climber T2.", role="help", flips_to="hinder"),
        Input("gear", "Gear", "tags", (), "Two at most.", role="help", flips_to="hinder"),
        Input("hinder", "Hindering tags", "tags", (), role="hinder", flips_to="ease"),
        Input("scene", "Scene tags", "tags", (), "They ease; end one with - to hinder.", place="more"),
        Input("auto", "Automatic tags", "tags", (), "They ease outside the threshold.", place="more"),
    ),
    roll=_roll,
    odds=_odds,
    check=_task,
)
