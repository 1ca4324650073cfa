"""Sway in real time while the artist drags a character. It then fades back to the frame's own."""

from __future__ import annotations

import time

from .sway import Sway

SETTLING_SECONDS = 2.0
FADE_SECONDS = 0.3
LONGEST_TICK = 0.1


class Posing:
    def __init__(self, sway: Sway, moment: bytes) -> None:
        self._sway = sway
        self._moment = moment
        self._swings = sway.step(moment, 0)
        self._ticked = time.monotonic()
        self._still_for = self._share = 0.0

    def move(self, moment: bytes) -> None:
        self._moment, self._still_for = moment, 0

    @property
    def has_settled(self) -> bool:
        return self._still_for > SETTLING_SECONDS

    def tick(self) -> bool:
        """Returns whether there is more to show."""
        now = time.monotonic()
        seconds, self._ticked = min(now - self._ticked, LONGEST_TICK), now
        self._swings = self._sway.step(self._moment, seconds)
        self._still_for += seconds
        self._share += (-seconds if self.has_settled else seconds) / FADE_SECONDS
        self._share = min(max(self._share, 0), 1)
        return not self.has_settled or self._share > 0

    def over(self, swings: bytes) -> bytes:
        return self._sway.blend(swings, self._swings, self._share)
