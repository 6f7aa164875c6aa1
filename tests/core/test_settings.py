import pytest
from hypothesis import given
from hypothesis import strategies as st

from pondlight import Settings, setting
from pondlight.core.errors import UserError


class Pond(Settings):
    fish: int = setting(300, "How many", 0, 100_000)
    flee_radius: float = setting(1.5, "How far", 0.2, 3, "m")
    hunger: bool = setting(True, "Whether fish eat")
    season: str = setting("spring", "The palette", choices=("spring", "winter"))


@pytest.mark.parametrize(
    ("name", "typed", "field", "value"),
    [
        ("fish", " 12 ", "fish", 12),
        ("Fish", "12.0", "fish", 12),
        ("flee-radius", "2", "flee_radius", 2.0),
        ("hunger", "off", "hunger", False),
        ("hunger", "False", "hunger", False),
        ("season", "Winter", "season", "winter"),
    ],
)
def test_values_are_read_as_people_type_them(name, typed, field, value):
    read = getattr(Pond().changed({name: typed}), field)
    assert read == value and type(read) is type(value)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"fsh": 1}, 'Did you mean "fish"?'),
        ({"zzz": 1}, "Choose from: fish, flee_radius, hunger, season."),
        ({"fish": 100_001}, "0 to 100000"),
        ({"fish": -1}, "0 to 100000"),
        ({"fish": 2.5}, "a whole number"),
        ({"fish": True}, "a whole number"),
        ({"fish": "1,000"}, "no comma"),
        ({"flee_radius": "nan"}, "0.2 to 3 m"),
        ({"flee_radius": [1]}, "a number"),
        ({"hunger": "maybe"}, "true or false"),
        ({"season": "fall"}, "spring or winter"),
    ],
)
def test_a_bad_setting_is_refused_with_the_cure(changes, words):
    with pytest.raises(UserError) as refused:
        Pond().changed(changes)
    assert words in str(refused.value)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_printed_settings_read_back(tmp_path, encoding, newline):
    chosen = Pond().changed({"fish": 7, "hunger": False, "season": "winter", "flee_radius": 0.25})
    path = tmp_path / "pond.toml"
    path.write_text(chosen.to_toml(), encoding=encoding, newline=newline)
    assert Pond().changed_by_file(path) == chosen
    assert "# How far (0.2 to 3 m)" in chosen.to_toml()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"fish = 1\nhunger = maybe\n", "line 2"),
        (b"fissh = 1", '"fish"'),
        ("fish = 1".encode("utf-16"), "UTF-8"),
        (b"#" * 1_000_001, "over 1 MB"),
    ],
    ids=["syntax", "name", "utf-16", "huge"],
)
def test_a_bad_file_is_named(tmp_path, content, words):
    (path := tmp_path / "pond.toml").write_bytes(content)
    with pytest.raises(UserError, match=r"pond\.toml") as refused:
        Pond().changed_by_file(path)
    assert words in str(refused.value)


@given(st.floats(-1, 2))
def test_every_place_on_a_slider_is_a_valid_value(share):
    for name in ("fish", "flee_radius"):
        declared = Pond.declarations()[name]
        value = declared.at_share(share)
        assert declared.parse(name, value) == value


@pytest.mark.parametrize("name", ["fish", "flee_radius"])
def test_nudging_walks_the_whole_range(name):
    declared = Pond.declarations()[name]
    value = declared.low
    for _ in range(30):
        value = declared.nudge(value, 1)
    assert value == declared.high
    for _ in range(30):
        value = declared.nudge(value, -1)
    assert value == declared.low
