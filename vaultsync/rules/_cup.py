"""Where faces come from: chance, a seed, or dice rolled by hand."""

from collections.abc import Sequence
from random import Random, SystemRandom

from vaultsync.rules._errors import RulesError
from vaultsync.rules._words import count

MAX_THROWS = 20_000


class Cup:
    def __init__(self, *, faces: Sequence[int] | None = None, seed: int | None = None) -> None:
        self._by_hand = faces
        self._random = SystemRandom() if seed is None else Random(seed)
        self.thrown: list[int] = []

    def d(self, sides: int) -> int:
        return self.throw(range(1, sides + 1), f"d{sides}")

    def throw(self, faces: Sequence[int], die: str) -> int:
        place = len(self.thrown)
        if place == MAX_THROWS:
            raise RulesError(f"This roll throws more than {MAX_THROWS:,} dice.", "Explode or reroll fewer.")
        if self._by_hand is None:
            face = self._random.choice(faces)
        elif place == len(self._by_hand):
            raise RulesError(
                f"This roll needs more than the {count(place, 'face')} given.", f"The next die is a {die}."
            )
        elif (face := self._by_hand[place]) not in faces:
            raise RulesError(f"A {die} has no face {face}.", f"Check die number {place + 1}.")
        self.thrown.append(face)
        return face

    def check_empty(self) -> None:
        if self._by_hand is not None and len(self._by_hand) > len(self.thrown):
            used = count(len(self.thrown), "die", "dice")
            raise RulesError(f"This roll uses {used}, but {len(self._by_hand)} faces were given.")


def read_faces(text: str) -> list[int]:
    """Faces as typed: `3,4` or `3 4`."""
    try:
        return [int(face) for face in text.replace("−", "-").replace(",", " ").split()]
    except ValueError:
        raise RulesError(f'"{text}" is not a list of faces.', "Write whole numbers, such as 3,4.") from None
