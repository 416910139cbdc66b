"""The tags brought to a roll: which way each works, which may go together, and which earn tallies."""

from collections.abc import Sequence
from typing import NamedTuple

from vaultsync.rules._errors import RulesError
from vaultsync.rules._games.tally.notation import TallyTag, read_tag
from vaultsync.rules._model import Setup
from vaultsync.rules._results import Outcome

FAIL_AND = Outcome("fail-and", "Fail, and", "bad")
FAIL_BUT = Outcome("fail-but", "Fail, but", "bad")
SUCCESS_BUT = Outcome("success-but", "Success, but", "mixed")
SUCCESS = Outcome("success", "Success", "good")
SUCCESS_AND = Outcome("success-and", "Success, and", "good")
MEANING = {
    FAIL_AND: "You fail, and something gets worse.",
    FAIL_BUT: "You fail, but something turns in your favour.",
    SUCCESS_BUT: "You succeed, but with a twist.",
    SUCCESS: "You succeed as planned.",
    SUCCESS_AND: "You succeed, and gain something more.",
}
TALLY_FACES = (1, 20)


class Source(NamedTuple):
    tag: TallyTag
    input: str

    @property
    def eases(self) -> bool:
        return self.input.endswith("hinder") == self.tag.reversed

    @property
    def steps(self) -> int:
        return self.tag.tier if self.eases else -self.tag.tier


def sources_in(setup: Setup, *inputs: str) -> list[Source]:
    sources = [Source(read_tag(text), name) for name in inputs for text in setup.tags(name)]
    names = [source.tag.name.casefold() for source in sources]
    for source in sources:
        if names.count(source.tag.name.casefold()) > 1:
            raise RulesError(f"{source.tag.name} is applied twice.", "Each tag is one source.")
        if source.tag.umbrella.casefold() in names:
            cause = f"{source.tag.umbrella} cannot be applied with its own sub-tag {source.tag.name}."
            raise RulesError(cause, "Choose one of them.")
    return sources


def earning_tallies(sources: Sequence[Source], face: int) -> list[TallyTag]:
    own = (source.tag for source in sources if source.input != "scene")
    return [tag for tag in own if tag.advances] if face in TALLY_FACES else []


def tally_lines(earning: Sequence[TallyTag]) -> list[str]:
    return [f"{tag.name} earns a tally, and becomes {tag.with_tally()._replace(umbrella='')}." for tag in earning]
