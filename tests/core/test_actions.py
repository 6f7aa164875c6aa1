import pytest

from pondlight import Axis, Button, Inputs, Pointer
from pondlight.core.actions import WASD, Seating, bind, bound_keys
from pondlight.core.inputs import Controls, Person

ACTIONS = (
    Button("jump", "Jump", keys=("space",), mouse="left", pad="a"),
    Axis("walk", "Walk"),
    Pointer("aim", "Aim"),
)


@pytest.mark.parametrize(
    "inputs", [Inputs(keys=("space",)), Inputs(clicks=((0.1, 0.2),)), Inputs(keys=("pad3.a",))]
)
def test_in_an_aquarium_every_device_works_the_same_controls(inputs):
    assert bind(ACTIONS, 0, inputs).seat().pressed == {"jump"}
    assert bind(ACTIONS, 0, inputs.lasting()).seat().pressed == set()


def test_each_seat_has_its_own_pad_and_the_first_has_the_desk():
    inputs = Inputs(keys=("pad2.a",), held=frozenset({"left"}), pointer=(0.3, 0.4))
    first, second = bind(ACTIONS, 2, inputs).seats
    assert first == Controls(
        axes={"walk": (-1, 0)}, pointers={"aim": (0.3, 0.4)}, devices={"walk": "keys"}
    )
    assert second == Controls(
        pressed=frozenset({"jump"}), held=frozenset({"jump"}), devices={"jump": "pad"}
    )


def test_a_diagonal_is_no_faster():
    walk = bind(ACTIONS, 1, Inputs(held=frozenset({"w", "up", "right"}))).seat().axes["walk"]
    assert walk[0] > 0 > walk[1]
    assert abs(complex(*walk)) == pytest.approx(1)


def test_a_bot_keeps_its_actions():
    bot = Controls(held=frozenset({"jump"}), axes={"walk": (0.5, 0)})
    assert bind(ACTIONS, 2, Inputs(seats=(Controls(), bot))).seat(1) == bot


def test_prompts_come_from_the_bindings():
    assert [action.prompt("keys") for action in ACTIONS] == ["Space", "Arrows", None]
    assert [action.prompt("mouse") for action in ACTIONS] == ["Click", None, "Mouse"]
    assert [action.prompt("pad") for action in ACTIONS] == ["A", "Stick", None]
    assert bound_keys(ACTIONS) == {"space", "up", "down", "left", "right", *"wasd"}


def test_two_seats_share_one_keyboard():
    shared = (
        Button("jump", "Jump", keys=("return",), second_keys=("space",)),
        Axis("walk", "Walk", second_keys=WASD),
    )
    inputs = Inputs(keys=("space",), held=frozenset({"left", "s"}))
    first, second, third = bind(shared, 3, inputs).seats
    assert (first, third) == (
        Controls(axes={"walk": (-1, 0)}, devices={"walk": "keys"}),
        Controls(),
    )
    assert (second.pressed, second.axes) == ({"jump"}, {"walk": (0, 1)})
    assert bind(shared, 1, inputs).seat().pressed == {"jump"}
    prompts = [[action.prompt("keys", seat) for action in shared] for seat in range(3)]
    assert prompts == [["Return", "Arrows"], ["Space", "WASD"], [None, None]]
    assert "space" in bound_keys(shared)


def test_a_seat_waits_for_its_hidden_owner_but_not_for_ever():
    seating, (a, b, bystander) = Seating(2), map(Person, (5, 8, 2))
    assert seating.update([b, a], 0) == {5: 0, 8: 1}
    assert seating.update([bystander, b], 0.5) == {8: 1}
    assert seating.update([bystander, b, a], 1) == {5: 0, 8: 1}
    assert seating.update([bystander, b], 5) == {2: 0, 8: 1}
