"""One function's public checks as data, with what each known mistake returns on them."""

import zlib
from functools import cache
from typing import Self

import msgspec
from msgspec import Raw, Struct

from embedgrade.core.plain import encode, unpack_object
from embedgrade.core.protocol import Observation, decode_observation
from embedgrade.core.suite import Case, Check, Mistake, Slips, Suite


class PackedSuite(Struct):
    function: str
    points: float
    withheld: float
    checks: list[Check]
    examples: list[Case]
    practice: list[Case]  # stand in for the secret cases, whatever the seed
    mistakes: dict[str, Mistake]
    axes: dict[str, list[str]]
    lookalikes: dict[str, list[Slips]] = {}
    observations: list[Raw] = []  # each stored once, and decoded only when the judge asks
    outcomes: dict[Slips, list[int]] = {}  # for each example, an index into `observations`

    def encode(self) -> bytes:
        return zlib.compress(encode(self))

    @classmethod
    def decode(cls, data: bytes) -> Self:
        return msgspec.msgpack.decode(zlib.decompress(data), type=cls, ext_hook=unpack_object)

    def suite(self) -> Suite:
        @cache
        def observation(number: int) -> Observation:
            return decode_observation(self.observations[number])

        def outcome(slips: Slips, index: int) -> Observation:
            if not slips:
                return self.examples[index].expected
            return observation(self.outcomes[slips][index])

        return Suite(
            function=self.function,
            points=self.points,
            checks=self.checks,
            examples=self.examples,
            secret_cases=lambda _: self.practice,
            mistakes=self.mistakes,
            outcome=outcome,
            axes=self.axes,
            withheld=self.withheld,
            lookalikes=self.lookalikes,
        )
