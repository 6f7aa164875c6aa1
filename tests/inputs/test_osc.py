"""The OSC decoders, and the sockets on loopback."""

import gc
import json
import socket
import struct
import subprocess
import sys
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pythonosc.osc_message_builder import build_msg
from pythonosc.osc_packet import OscPacket

from pondlight.core.errors import UserError
from pondlight.core.events import Event
from pondlight.core.inputs import Hand, Inputs, Mouth, Person, Silhouette
from pondlight.core.settings import Settings, setting
from pondlight.inputs.osc.decoder import Decoder
from pondlight.inputs.osc.output import OscOutput
from pondlight.inputs.osc.source import OscInput
from pondlight.inputs.recording.lines import Moment
from pondlight.inputs.recording.writer import Recorder

HERE, TUIO = "127.0.0.1", "/tuio/2Dcur"


class Knobs(Settings):
    fish: int = setting(10, "Fish", 0, 100)
    drift: float = setting(0.05, "Drift", 0, 0.1)


def packet(address, *values):
    return build_msg(address, list(values)).dgram


def bundle(*packets, tag=1):
    return b"#bundle\0" + tag.to_bytes(8) + b"".join(len(p).to_bytes(4) + p for p in packets)


def touches(frame, **places):
    ids = {int(name[1:]): place for name, place in places.items()}
    moves = [(TUIO, "set", n, *place, 0.0, 0.0, 0.0) for n, place in ids.items()]
    return [(TUIO, "alive", *ids), *moves, (TUIO, "fseq", frame)]


def kinect(body, x=0.0):
    joints = {"Head": (x, 0.5), "SpineMid": (x, 0.0), "HandRight": (x + 0.5, 0.0)}
    return [(f"/bodies/{body}/joints/{n}", *at, 2.0, "Tracked") for n, at in joints.items()]


FACE = [("/found", 1), ("/pose/position", 160.0, 200.0), ("/pose/scale", 4.0)]
FACE += [("/gesture/mouth/width", 16.0), ("/gesture/mouth/height", 8.0)]
EVERYTHING = [*FACE, *touches(1, n4=(0.25, 1.0)), *kinect(7), ("/joint", "head", 1, 0.0, 1.0, 2.0)]
EVERYTHING += [("/pondlight/set/fish", 20.0)]


def hear(decoder, messages, now=0.0):
    for message in messages:
        decoder.hear(packet(*message), HERE, now)
    return decoder.look(now, 4 / 3)


@pytest.fixture
def decoder():
    return Decoder(Knobs())


def test_faceosc_gives_a_mirrored_mouth_until_it_is_lost(decoder):
    assert hear(decoder, FACE).people[0].mouth == Mouth(0.75, 0.5, pytest.approx(0.1), 0.5)
    assert hear(Decoder(Knobs(), (1280, 960)), FACE).people[0].mouth.x == 0.875
    (before,) = hear(decoder, [("/found", 0)], 0.1).people
    assert hear(decoder, [("/found", 0)], 0.4).people == ()
    assert hear(decoder, FACE, 0.6).people == (before,)
    assert hear(decoder, [("/pose/position", 500, 200)], 0.63).people[0].id != before.id


def test_a_touch_clicks_once_moves_and_lifts(decoder):
    landed = hear(decoder, touches(5, n4=(0.25, 0.5)))
    assert landed.clicks == ((0.25, 0.5),)
    moved = hear(decoder, touches(6, n4=(0.5, 0.5)))
    (person,) = moved.people
    assert person == Person(landed.people[0].id, hands=(Hand(0.5, 0.5, True, person.id),))
    assert moved.clicks == ()
    assert hear(decoder, touches(4)) == moved  # a late frame
    assert hear(decoder, [(TUIO, "source", "other"), *touches(9)]) == moved
    assert hear(decoder, touches(7)).people == ()


def test_a_kinect_gives_joints_hands_and_depth(decoder):
    state = "/bodies/7/hands/Right"
    (person,) = hear(decoder, [*kinect(7), (state, "Closed", "High")]).people
    assert person.depth == person.hands[0].depth == 2
    assert person.joints["nose"] == pytest.approx((0.5, 0.283, 1), abs=0.001)
    assert (person.hands[0].x, person.hands[0].closed) == (pytest.approx(0.662, abs=0.001), True)
    assert hear(decoder, [(state, "Unknown", "Low"), (state, "Open", "Low")]).people == (person,)
    (jumped,) = hear(decoder, [("/bodies/7/joints/HandRight", -1, 0, 2, "Tracked")]).people
    assert jumped.hands[0].id != person.hands[0].id


def test_someone_hidden_from_a_kinect_keeps_their_id(decoder):
    before = hear(decoder, kinect(7) + kinect(8, x=-1.0)).people
    after = hear(decoder, kinect(8, x=-1.0) + kinect(9), now=0.5).people
    assert {p.id: p.joints for p in after} == {p.id: p.joints for p in before}


@pytest.mark.parametrize(
    "message",
    [
        ("/joint", "l_hand", 1, 0.25, 0.75, 2.0),
        ("/joint/l_hand/1", 0.25, 0.75, 2.0),
        ("/joint", "l_hand", 1, 640, -480, 2560),
        ("/joint", "l_hand1", 0.25, 0.75),
    ],
)
def test_every_form_of_osceleton(decoder, message):
    (person,) = hear(decoder, [("/new_user", 1), message]).people
    assert person.joints == {"left_wrist": (0.25, 0.75, 1)}
    assert person.depth == (None if message[1] == "l_hand1" else 2.56)
    assert hear(decoder, [("/lost_user", 1)]).people == ()


def test_settings_are_checked(decoder):
    sent = [("drift", 0.1), ("Fish", 30.4), ("fish", 500), ("fish", "many"), ("fsh", 1), ("fish",)]
    hear(decoder, [(f"/pondlight/set/{name}", *value) for name, *value in sent])
    assert (decoder.take_changes(), decoder.skipped) == ({"drift": 0.1, "fish": 30}, 4)
    hear(decoder, [("/pondlight/set/fish", 5)])
    decoder.check_against(Settings())
    assert decoder.take_changes() == {}


def test_silent_senders_time_out(decoder):
    assert len(hear(decoder, EVERYTHING).people) == len(decoder.look(1.5, 1).people) == 4
    (finger,) = decoder.look(3.1, 1).people  # which may only be resting
    assert finger.hands[0].closed and decoder.look(60.1, 1).people == ()


@given(st.data())
def test_bundling_time_tags_and_integers_change_nothing(data):
    def retyped(value):
        whole = isinstance(value, float) and value.is_integer()
        return int(value) if whole and data.draw(st.booleans()) else value

    packets = [packet(*map(retyped, message)) for message in EVERYTHING]
    for _ in range(data.draw(st.integers(0, 8))):
        start, length = data.draw(st.integers(0, len(packets))), data.draw(st.integers(0, 9))
        tag = data.draw(st.integers(0, 2**64 - 1))
        packets[start : start + length] = [bundle(*packets[start : start + length], tag=tag)]
    plain, packed = Decoder(Knobs()), Decoder(Knobs())
    for one in packets:
        packed.hear(one, HERE, 0.0)
    assert packed.look(0.0, 4 / 3) == hear(plain, EVERYTHING)
    assert (packed.take_changes(), packed.skipped) == ({"fish": 20}, 0)


@pytest.mark.parametrize(
    "bad",
    [
        b"",
        b"hello",
        packet("/pose/position", 1.0, 2.0)[:-4],
        packet("/pose/position", float("nan"), 2.0),
        packet("/pose/scale", float("inf")),
        packet("/pose/position", "left", 2.0),
        bundle() + struct.pack(">i", -4),
    ],
)
def test_a_bad_packet_is_counted_and_skipped(decoder, bad):
    before = hear(decoder, FACE)
    decoder.hear(bad, HERE, 0.0)
    assert (hear(decoder, []), decoder.skipped) == (before, 1)


value = st.floats(width=32) | st.integers(-(2**63) + 1, 2**63 - 1) | st.sampled_from(["set", ""])


@st.composite
def mangled(draw):
    address, *values = draw(st.sampled_from([*EVERYTHING, ("/raw", *[1.0] * 132)]))
    values[draw(st.integers(0, len(values) - 1))] = draw(value)
    sent = bundle(packet(address, *values))
    at = draw(st.integers(0, len(sent)))
    return draw(st.sampled_from([sent, sent, sent[:at] + draw(st.binary(max_size=4)) + sent[at:]]))


@given(st.lists(mangled(), max_size=12))
def test_whatever_arrives_gives_inputs_that_a_recording_can_hold(packets):
    decoder, lines = Decoder(Knobs()), []
    hear(decoder, EVERYTHING)
    for one in packets:
        decoder.hear(one, HERE, 0.1)
    inputs = hear(decoder, [(TUIO, "fseq", -1)], 0.1)
    Recorder(lines.append).write(0, inputs)
    assert Moment.model_validate_json(lines[1]).inputs() == inputs


def flood_with_new_ids():
    """Return whether the real person stayed, how many people there are, and the bytes kept."""
    decoder = Decoder(Knobs())

    def flood(ids):
        for n in ids:
            sent = [*kinect(n, x=-1.0), (TUIO, "source", f"s{n}"), (TUIO, "set", n, 0.5, 0.5)]
            people = hear(decoder, [*sent, (TUIO, "fseq", n)]).people
        return people

    (real,) = hear(decoder, kinect("real")).people
    flood(range(100))
    tracemalloc.start()
    people = flood(range(100, 700))
    sys._clear_type_cache()  # where Python itself keeps up to 4,096 of a `match`'s strings
    gc.collect()
    return real in people, len(people), tracemalloc.get_traced_memory()[0]


def test_endless_new_ids_grow_nothing_and_push_nobody_out():
    # In a process of its own, since what earlier tests left running would be counted here.
    call = "import json, test_osc; print(json.dumps(test_osc.flood_with_new_ids()))"
    said = subprocess.check_output([sys.executable, "-c", call], cwd=Path(__file__).parent)
    stayed, people, grown = json.loads(said)
    assert stayed and people <= 40
    assert 0 < grown < 100_000


def test_a_flood_leaves_no_queue_and_a_menu_loses_no_setting(port):
    sender = socket.socket(type=socket.SOCK_DGRAM)
    with closing(OscInput(str(port), Knobs())) as source, sender:
        assert (source.status.message, source.watching) == ("", False)
        for _ in range(12):
            sender.sendto(bundle(*[packet(*FACE[1])] * 300), (HERE, port))
        newest = packet("/pose/position", 320, 200), packet("/pondlight/set/fish", 3)
        sender.sendto(bundle(*newest), (HERE, port))
        assert source.glance(0, 4 / 3).people[0].mouth.x == 0.5
        assert source.skipped > 0 and source.watching
        assert source.poll(0, 4 / 3).changes == {"fish": 3}


def test_mistaken_addresses_and_a_port_in_use_are_named(port):
    for address in ("", "fish", "0", "70000", f"{port}@wide"):
        with pytest.raises(UserError, match=r"is not (an OSC address|the size)"):
            OscInput(address, Knobs())
    first = OscInput(f"{HERE}:{port}@1280x720", Knobs())
    with closing(first), pytest.raises(UserError, match=f"Port {port} is in use"):
        OscInput(str(port), Knobs())


def test_people_and_events_are_sent_on(port):
    person = Person(
        1, Mouth(0.5, 0.25, 0.125), (Hand(1, 0, True, 9, 1.5),), {"nose": (0, 1, 1)}, 2.0
    )
    inputs = Inputs((person,), silhouettes=(Silhouette(3, ((0, 0), (1, 0), (1, 1))),))
    with closing(OscOutput(str(port))) as output, socket.socket(type=socket.SOCK_DGRAM) as ear:
        for _ in range(2):
            output.send(Inputs(), [Event(0, "unheard", {})])
        ear.bind((HERE, port))
        ear.settimeout(20)
        output.send(inputs, [Event(1.5, "died", {"id": 7, "cause": "hunger"})])
        messages = [timed.message for timed in OscPacket(ear.recv(2000)).messages]
    assert {m.address.removeprefix("/pondlight/"): m.params for m in messages} == {
        "people": [1],
        "mouth": [1, 0.5, 0.25, 0.125, 0],
        "hand": [1, 9, 1, 0, 1],
        "hand_depth": [1, 9, 1.5],
        "joint": [1, "nose", 0, 1, 1],
        "depth": [1, 2],
        "silhouettes": [3],
        "silhouette": [3, 0, 0, 1, 0, 1, 1],
        "event/died": [1.5, "id", 7, "cause", "hunger"],
    }
