"""Telling hands apart from one step to the next."""

from collections.abc import Iterable, Iterator

from pondlight.core.inputs import Hand, Person


def hands_of(person: Person) -> Iterator[tuple[str, Hand]]:
    """Name each hand by its id, or where the source gives none, by its order from the left."""
    for place, hand in enumerate(sorted(person.hands, key=lambda hand: hand.x)):
        yield f"{person.id}/{place}" if hand.id is None else f"{person.id}:{hand.id}", hand


def named_hands(people: Iterable[Person]) -> Iterator[tuple[str, Hand]]:
    for person in people:
        yield from hands_of(person)
