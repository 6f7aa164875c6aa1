"""TUIO, with packets from the reference sender, and `track` on an OSC port."""

import socket
import subprocess
import time

import pytest
from helpers import COMMAND, environment, read_lines, refusal
from inputs.test_osc import HERE, TUIO, Knobs, hear, packet, touches

from pondlight.inputs.osc.decoder import Decoder
from pondlight.inputs.recording.reader import Recording


@pytest.fixture
def decoder():
    return Decoder(Knobs())


def played(decoder, lines):
    """Yield the time and the Inputs after each packet."""
    for line in lines:
        decoder.hear(bytes.fromhex(line["hex"]), HERE, line["t"])
        yield line["t"], decoder.look(line["t"], 1)


def test_a_resting_finger_stays_until_it_lifts(decoder, cases):
    lines = read_lines(cases / "tuio/resting.jsonl")
    *_, (_, landed) = played(decoder, lines[:4])
    assert len(landed.people) == 1
    assert [decoder.look(now, 1).people for now in (1, 3.5, 5.99)] == [landed.people] * 3
    assert not any(inputs.people for _, inputs in played(decoder, lines[4:]))


def test_the_finger_of_a_sender_that_died_goes_in_the_end(decoder, cases):
    list(played(decoder, read_lines(cases / "tuio/resting.jsonl")[:4]))
    assert decoder.look(59, 1).people and not decoder.look(61, 1).people


def test_and_goes_soon_if_the_sender_used_to_repeat_itself(decoder):
    hear(decoder, touches(1, n4=(0.5, 0.5)))
    hear(decoder, [(TUIO, "alive", 4), (TUIO, "fseq", -1)], 1.0)
    assert decoder.look(3.9, 1).people and not decoder.look(4.1, 1).people


@pytest.mark.parametrize("lost", [0, 3, 4], ids=["whole", "no hello", "nor the first frame"])
def test_touches_move_at_once_after_the_sender_restarts(decoder, cases, lost):
    lines = read_lines(cases / "tuio/restart.jsonl")
    hello = next(n for n, line in enumerate(lines) if n and line["hex"] == lines[0]["hex"])
    list(played(decoder, lines[:hello]))
    after = [dict(line, t=line["t"] + 0.3 * (lost > 3)) for line in lines[hello + lost : -3]]
    fresh = [[it.hands[0].x for it in seen.people] for _, seen in played(Decoder(Knobs()), after)]
    assert [[it.hands[0].x for it in seen.people] for _, seen in played(decoder, after)] == fresh
    assert len({x for xs in fresh for x in xs}) > 100


def test_two_blobs_are_two_people_and_click_nothing(decoder, cases):
    seen = [inputs for _, inputs in played(decoder, read_lines(cases / "tuio/blobs.jsonl"))]
    assert [it.hands[0].x for it in seen[3].people] == pytest.approx([0.3, 0.32])
    assert {tuple(it.id for it in inputs.people) for inputs in seen[3:-1]} == {(1, 2)}
    assert not (seen[-1].people or decoder.skipped or any(inputs.clicks for inputs in seen))


def test_objects_count_a_cursors_own_blob_does_not_and_other_profiles_are_reported(decoder):
    blob = [("/tuio/2Dblb", *values) for _, *values in touches(1, n4=(0.25, 0.5))]
    marker = [("/tuio/2Dobj", "set", 5, 17, 0.75, 0.5, 0.0), ("/tuio/2Dobj", "fseq", 1)]
    seen = hear(decoder, [*touches(1, n4=(0.25, 0.5)), *blob, *marker, ("/tuio2/frm", 1)])
    assert {(it.hands[0].x, it.hands[0].closed) for it in seen.people} == {(0.25, 1), (0.75, 0)}
    assert (len(seen.people), decoder.skipped) == (2, 1)


def test_corners_move_clicks_and_a_touch_beside_the_stage_clicks_nothing(decoder):
    decoder.corners = {"touch": ((0.25, 0.25), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75))}
    (click,) = hear(decoder, touches(1, n1=(0.375, 0.625), n2=(0.1, 0.5))).clicks
    assert click == pytest.approx((0.25, 0.75))


def test_track_records_what_comes_over_osc(tmp_path, port):
    take = tmp_path / "take.jsonl"
    arguments = ["track", f"osc:{port}", "--seconds", "0.5", "--out", take]
    assert "Nobody came over OSC" in refusal(*arguments) and not take.exists()
    sender = socket.socket(type=socket.SOCK_DGRAM)
    with sender, subprocess.Popen([*COMMAND, *arguments], env=environment()) as track:
        while track.poll() is None:
            for message in touches(-1, n1=(0.25, 0.5)):
                sender.sendto(packet(*message), (HERE, port))
            time.sleep(0.02)
    recording = Recording(take)
    seen = recording.poll(0.49, 1)
    assert (seen.people[0].hands[0].x, seen.clicks, recording.seconds) == (
        0.25,
        ((0.25, 0.5),),
        0.5,
    )
