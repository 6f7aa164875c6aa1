import json

import pytest
from helpers import HEADER, ROOT, write_recording
from hypothesis import given
from hypothesis import strategies as st

from pondlight.core.errors import UserError
from pondlight.core.inputs import Controls, Hand, Inputs, Mouth, Person, Silhouette
from pondlight.inputs.recording.reader import Recording
from pondlight.inputs.recording.writer import Recorder
from pondlight.inputs.source import merge

share = st.floats(0, 1)
point = st.tuples(share, share)
word = st.sampled_from(["h", "space", "pad1.a"])
people = st.builds(
    Person,
    st.integers(0, 9),
    st.none() | st.builds(Mouth, share, share, share, share),
    st.lists(st.builds(Hand, share, share, st.booleans(), st.integers(0, 9)), max_size=2).map(
        tuple
    ),
    st.dictionaries(st.just("left_wrist"), st.tuples(share, share, share)),
    st.none() | st.floats(0.5, 8),
)
shapes = st.builds(Silhouette, st.integers(0, 9), st.tuples(point, point, point))
places = st.dictionaries(word, point, max_size=1)
inputs = st.builds(
    Inputs,
    st.lists(people, max_size=2).map(tuple),
    st.lists(
        st.builds(Controls, st.frozensets(word), st.frozensets(word), places, places), max_size=2
    ).map(tuple),
    st.dictionaries(word, st.booleans() | st.integers(0, 9) | share, max_size=1),
    st.none() | st.floats(0.5, 2),
    st.lists(word, max_size=2).map(tuple),
    st.lists(point, max_size=2).map(tuple),
    st.frozensets(word),
    st.none() | point,
    places,
    silhouettes=st.lists(shapes, max_size=2).map(tuple),
)


@given(st.lists(st.tuples(inputs, st.integers(0, 2)), max_size=4))
def test_what_is_recorded_is_what_is_replayed(tmp_path_factory, moments):
    steps = [step for now, holds in moments for step in (now, *[now.lasting()] * holds)]
    lines = []
    recorder = Recorder(lines.append)
    for number, step in enumerate(steps):
        recorder.write_if_new(number / 60, step)
    recorder.end(len(steps) / 60)
    (path := tmp_path_factory.mktemp("take") / "take.jsonl").write_text("\n".join(lines))
    recording = Recording(path)
    assert [recording.poll(number / 60, 1.0) for number in range(len(steps))] == steps
    assert round(recording.seconds * 60) == len(steps)


def test_a_version_1_recording_opens_whole():
    recording = Recording(ROOT / "tests/fixtures/recording-1.jsonl")
    assert (recording.header.seed, recording.header.settings["fish"]) == (7, 40)
    assert recording.poll(0.5, 1.6) == Inputs(
        people=(
            Person(
                1,
                Mouth(0.5, 0.4, 0.08, 0.3),
                (Hand(0.3, 0.6, True, 2),),
                {"left_wrist": (0.3, 0.6, 0.9)},
                depth=2.5,
            ),
        ),
        seats=(Controls(held=frozenset({"gape"}), pointers={"mouth": (0.1, 0.2)}),),
        changes={"speed": 2.5},
        aspect=1.6,
        keys=("space",),
        clicks=((0.5, 0.2),),
        held=frozenset({"mouse"}),
        pointer=(0.5, 0.2),
        sticks={"pad1": (1.0, 0.0)},
        silhouettes=(Silhouette(3, ((0.1, 0.9), (0.2, 0.3), (0.3, 0.9))),),
    )
    assert recording.seconds == 1


def test_people_hold_until_the_next_line_and_keys_happen_once(tmp_path):
    moments = {"t": 0.5, "keys": ["H"], "people": [{"mouth": {"x": 0.1, "y": 0.2}}]}, {"t": 2}
    recording = Recording(write_recording(tmp_path / "r.jsonl", *moments))
    seen = [recording.poll(time, 1) for time in (0.4, 0.5, 1.9, 2)]
    assert [len(now.people) for now in seen] == [0, 1, 1, 0]
    assert [now.keys for now in seen] == [(), ("h",), (), ()]


def test_lines_between_two_steps_lose_no_click(tmp_path):
    moments = [{"t": t, "clicks": [[t, 0]]} for t in (0.001, 0.002)]
    recording = Recording(write_recording(tmp_path / "r.jsonl", *moments))
    assert recording.poll(1 / 60, 1).clicks == ((0.001, 0), (0.002, 0))


def test_with_an_aspect_coordinates_are_the_pictures(tmp_path):
    moment = {"t": 0, "people": [{"hands": [{"x": 1, "y": 1}]}]}
    moment["silhouettes"] = [{"outline": [[1, 1], [0, 1], [0, 0]]}]
    recording = Recording(write_recording(tmp_path / "r.jsonl", moment, aspect=0.5))
    assert recording.poll(0, 2).people[0].hands[0].x == pytest.approx(2 / 3)
    assert recording.poll(0, 2).silhouettes[0].outline[0] == pytest.approx((2 / 3, 1))


def test_a_file_saved_on_windows_with_blank_lines_and_notes_reads_the_same(tmp_path):
    text = f'{json.dumps(HEADER)}\n\n {{"t": "1", "keys": ["h"], "note": "é", "people": null}} \n\n'
    (path := tmp_path / "r.jsonl").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert Recording(path).poll(1, 1) == Inputs(keys=("h",))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"t": 2, "keys": ["h"', "JSON"),
        ("[1, 2]", "JSON object"),
        ("[" * 100_000, "JSON"),
        ('{"keys": []}', "t is missing"),
        ('{"t": 0.5}', "time order"),
        ('{"t": NaN}', "finite"),
        ('{"t": 1e12}', "less than"),
        ('{"t": 2, "peple": []}', 'Did you mean "people"?'),
        ('{"t": 2, "people": [{"mouth": {"x": 320, "y": 240}}]}', "people.0.mouth.x"),
        ('{"t": 2, "clicks": [0.5, 0.5]}', "clicks.0"),
    ],
    ids=range(10),
)
def test_a_bad_line_is_named(tmp_path, line, words):
    path = write_recording(tmp_path / "r.jsonl", {"t": 1})
    path.write_text(path.read_text() + line)
    with pytest.raises(UserError, match=r"r\.jsonl, line 3: ") as refused:
        Recording(path)
    assert words in str(refused.value)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b'{"t": 0}', "header"),
        (json.dumps(HEADER | {"version": 2}).encode(), "Update Pondlight"),
        (b"\xff\xd8\xff", "UTF-8"),
    ],
)
def test_what_is_not_a_recording_is_refused(tmp_path, content, words):
    (path := tmp_path / "r.jsonl").write_bytes(content)
    with pytest.raises(UserError, match=words):
        Recording(path)


def test_two_sources_never_share_a_person():
    one = Inputs(people=(Person(1),), silhouettes=(Silhouette(1, ((0, 0), (1, 0), (1, 1))),))
    assert len({shape.id for shape in merge([one, one]).silhouettes}) == 2
    assert len({person.id for person in merge([one, one]).people}) == 2
