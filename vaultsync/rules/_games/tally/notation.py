"""The notation `[Climber T2 (3) !:-]`, and how a tag advances."""

import re
from typing import NamedTuple

from vaultsync.rules._errors import RulesError
from vaultsync.rules._words import tidy, unlink

TOP_TIER = 4
TALLIES_TO_A_TIER = 5

_NOTATION = re.compile(
    r"(?P<name>.*?)(?: (?:(?P<static>S)(?P<static_tier>[0-9]{1,4})?|[Tt](?P<tier>[0-9]{1,4})))?"
    r"(?: ?\((?P<tallies>[0-9]{1,4})\))?(?P<marks>[ !:−-]*)"
)


class TallyTag(NamedTuple):
    name: str
    tier: int = 1
    tallies: int = 0
    static: bool = False
    mastered: bool = False
    temporary: bool = False
    reversed: bool = False
    umbrella: str = ""
    """The umbrella that it lies under, which a roll writes as `Dwarf > Stone Sense`."""

    @property
    def advances(self) -> bool:
        return not (self.static or self.mastered)

    def with_tally(self) -> "TallyTag":
        if not self.advances:
            raise RulesError(f"{self.name} is {'static' if self.static else 'mastered'}, so it earns no tallies.")
        if self.tallies + 1 < TALLIES_TO_A_TIER:
            return self._replace(tallies=self.tallies + 1)
        return self._replace(tallies=0, tier=min(self.tier + 1, TOP_TIER), mastered=self.tier == TOP_TIER)

    def __str__(self) -> str:
        number = str(self.tier) if self.tier > 1 else ""
        parts = (
            f"{self.umbrella} >" if self.umbrella else "",
            self.name,
            f"S{number}" if self.static else number and f"T{number}",
            f"({self.tallies})" if self.tallies else "",
            "!" * self.mastered + ":" * self.temporary + "-" * self.reversed,
        )
        return f"[{' '.join(filter(None, parts))}]"


def read_tag(text: str) -> TallyTag:
    inner = tidy(unlink(text).replace("\\", "")).removeprefix("[").removesuffix("]")
    umbrella, _, own = inner.rpartition(">")
    found = _NOTATION.fullmatch(own.strip())
    if not found or not found["name"] or re.search(r"[\[\]]", inner):
        raise RulesError(f'"{text}" is not a tag.', "Write one such as [Climber T2 (3)].")
    marks, tallies = found["marks"].replace("−", "-"), int(found["tallies"] or 0)
    tier = int(found["tier"] or found["static_tier"] or (TOP_TIER if "!" in marks else 1))
    mastered = "!" in marks or (tier, tallies) == (TOP_TIER, TALLIES_TO_A_TIER)
    if not 1 <= tier <= TOP_TIER:
        raise RulesError(f'"{text}" has tier {tier}.', f"Tiers run from 1 to {TOP_TIER}.")
    if found["static"] and (tallies or mastered):
        raise RulesError(f'"{text}" is static, so it has no tallies or mastery.', "Take those off, or the S.")
    if mastered and (tier < TOP_TIER or tallies not in (0, TALLIES_TO_A_TIER)):
        raise RulesError(f'"{text}" is mastered before the end of tier {TOP_TIER}.', "Take off the !.")
    if tallies >= TALLIES_TO_A_TIER and not mastered:
        raise RulesError(f'"{text}" has {tallies} tallies.', f"{TALLIES_TO_A_TIER} tallies become the next tier.")
    return TallyTag(
        found["name"],
        tier,
        tallies=0 if mastered else tallies,
        static=bool(found["static"]),
        mastered=mastered,
        temporary=":" in marks,
        reversed="-" in marks,
        umbrella=umbrella.strip(),
    )
