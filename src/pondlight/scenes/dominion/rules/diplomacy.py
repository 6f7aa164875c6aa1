"""Truces, offers, gifts and betrayals. All of it is public."""

from collections import Counter

OFFER_SECONDS = 20.0


class Diplomacy:
    def __init__(self) -> None:
        self.friends: list[set[int]] = [{seat} for seat in range(4)]  # a side is its own friend
        self.offers: dict[tuple[int, int], float] = {}  # from, to: when it lapses
        self.betrayals: set[tuple[int, int]] = set()  # traitor, victim
        self.gifts: Counter[tuple[int, int]] = Counter()  # from, to

    def at_peace(self, first: int, second: int) -> bool:
        return second in self.friends[first]

    def agree(self, first: int, second: int) -> None:
        self.part(first, second)
        self.friends[first].add(second)
        self.friends[second].add(first)

    def part(self, first: int, second: int) -> None:
        """End any truce or offer between two sides."""
        for one, other in (first, second), (second, first):
            self.friends[one].discard(other)
            self.offers.pop((one, other), None)

    def lapse(self, time: float) -> list[tuple[int, int]]:
        """Drop the offers that nobody answered, and return them."""
        lapsed = [pair for pair, until in self.offers.items() if until <= time]
        for pair in lapsed:
            del self.offers[pair]
        return lapsed
