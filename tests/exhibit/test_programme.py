import re
from contextlib import suppress
from datetime import datetime

import pytest
from helpers import ROOT, refusal, succeeds

from pondlight.core.errors import UserError
from pondlight.exhibit.director import Cue, Director
from pondlight.exhibit.equipment.placement import Monitor, find
from pondlight.exhibit.programme import read_programme

KOI = '[[play]]\nscene = "koi"\nminutes = 1\n'
TANK = '[[play]]\nscene = "tank"\nminutes = 1\n'
GAME = '[[play]]\nscene = "frenzy"\nminutes = 1\n'


@pytest.fixture
def show(tmp_path):
    def read(text):
        (path := tmp_path / "show.toml").write_bytes(text.encode())
        return read_programme(path)

    return read


def test_the_new_file_is_a_show_and_never_replaces_one(show, tmp_path):
    succeeds("exhibit", "new", cwd=tmp_path)
    assert "already exists" in refusal("exhibit", "new", cwd=tmp_path)
    text = (tmp_path / "show.toml").read_text()
    assert len(show(text).acts) == 4 and show(text).hours.is_open(datetime(2030, 12, 25))
    every_line = show(
        "\ufeff" + re.sub(r'(?m)^# (([\w-]+|".*") = |\[hours)', r"\1", text).replace("\n", "\r\n")
    )
    assert not every_line.hours.is_open(datetime(2030, 12, 25, 12))
    assert show(text).desk.keep_days == 90 and not show(KOI).desk.keep_days
    assert not (show(text).staff_page or show(text).desk.phones or show(text).desk.trust_scanner)
    assert every_line.status == tmp_path / "status.json"


@pytest.mark.parametrize(
    "text, says",
    [
        ("", "plays nothing"),
        ("volum = 3\n" + KOI, 'Did you mean "volume"'),
        (KOI + "volume = 3", "top of the file"),
        (KOI + KOI.replace("koi", "koy"), 'number 2: There is no scene "koy"'),
        (KOI + "settings = { fihs = 3 }", 'Did you mean "fish"'),
        (KOI + 'find = "feet"', 'cannot find "feet"'),
        (KOI.replace("= 1", "= 0"), '"minutes" must be'),
        ("rotation = 45\n" + KOI, "0, 90, 180 or 270"),
        ('staff_key = "hyper+q"\n' + KOI, "staff_key"),
        ('status = "show.toml"\n' + KOI, ".json"),
        ('[hours]\nmondy = "9-17"\n' + KOI, "monday, tuesday"),
        ('[hours]\nmonday = "closed"\n' + KOI, "never opens"),
        (KOI.replace("koi", "orbs") + 'settings = { stage = "a.toml" }', "/a.toml"),
        (KOI + "fish = 3", "settings = { fish"),
        ('[hours]\ndaily = "9-25"\n' + KOI, "must be like"),
        ('[hours]\ndaily = "10-5"\n' + KOI, "unclear"),
        ('[hours]\ndaily = "1-5pm"\n' + KOI, "unclear"),
        ('[hours]\n2030-02-30 = "closed"\n' + KOI, "no day"),
        ('[hours]\n25-12 = "closed"\n' + KOI, '"25 december"'),
        ('[hours]\n05-06 = "9-17"\n' + KOI, "day or month first"),
        ('[hours]\n"2030-05-06 to 2030-05-01" = "9-17"\n' + KOI, "ends before"),
        ('[hours]\n"2030-05-06 to 20 may" = "9-17"\n' + KOI, "both ends"),
        ('[hours]\ndaily = "9-17"\nvolume = 3\n' + KOI, "top of the file"),
        ("keep_days = 3\n" + KOI, "under [drawings]"),
        ("[drawings]\nkeep_days = 0\n" + KOI, "left out to keep them all"),
        ("[drawings]\nkeep_scans_days = 3\n" + KOI, 'needs a "scanner"'),
        (
            '[drawings]\nscanner = "C:\\Users\\Scans"\n' + KOI,
            "single quotes. That line is: scanner",
        ),
        ('[drawings]\nscanner = "D:\\new"\n' + KOI, "single quotes"),
        ("[hours]\nmonday = closed\n" + KOI, "words in double quotes"),
        ("reduced_motion = sí\n" + KOI, "Write true or false"),
        ("flip = False\n" + KOI, "small letters"),
        ("flip = true\nflip = false\n" + KOI, "given twice"),
        ("staff_page = 70000\n" + KOI, "a port such as 8200"),
    ],
)
def test_a_bad_show_is_refused(show, text, says):
    with pytest.raises(UserError, match=re.escape(says)):
        show(text)


@pytest.mark.parametrize(
    "day, clock, is_open",
    [
        (7, "09:59", False), (7, "10:00", True), (7, "17:29", True), (7, "17:30", False),
        (8, "12:00", False), (9, "12:30", False), (9, "13:00", True),
        (11, "23:00", True), (12, "01:59", True), (12, "02:00", False), (14, "12:00", False),
        (13, "11:00", False), (13, "14:00", True),
    ],
)  # fmt: skip
def test_opening_hours(show, day, clock, is_open):
    hours = """[hours]
        Daily = "10.00 \u2013 17.30"
        weekends = "14-16"
        tuesday = "Closed"
        wednesday = "9am to 12pm, 1pm-5:30pm"
        friday = "20:00-02:00"
        2030-01-14 = "closed"
    """
    now = datetime.fromisoformat(f"2030-01-{day:02} {clock}")  # the 7th is a Monday
    assert show(hours + KOI).hours.is_open(now) == is_open


@pytest.mark.parametrize(
    "when, is_open",
    [
        ("2030-06-30 18", False), ("2030-07-02 18", True), ("2031-08-31 18", True),
        ("2030-07-01 12", False), ("2030-07-08 12", False), ("2030-07-14 12", False),
        ("2030-12-23 12", True), ("2030-12-24 12", False), ("2031-01-02 12", False),
        ("2031-01-03 12", True), ("2030-12-28 12", True), ("2031-12-28 12", False),
        ("2032-02-29 12", False), ("2031-03-01 12", True), ("2031-07-14 12", False),
    ],
)  # fmt: skip
def test_hours_take_ranges_and_yearly_dates_and_the_shortest_counts(show, when, is_open):
    hours = """[hours]
        daily = "10-17"
        "12-24 to 01-02" = "closed"
        "2030-12-27 \u2013 2030-12-29" = "11-15"
        "July 14th" = "closed"
        29-feb = "closed"
        [hours."1 July to 31 Aug"]
        daily = "9-19"
        monday = "closed"
    """
    assert show(hours + KOI).hours.is_open(datetime.fromisoformat(when)) == is_open


VALUES = {
    "text": '"1"', "switch": "true", "number": "1", "fraction": "1.5", "date": "2030-01-01",
    "time": "10:00:00", "list": "[1]", "table": "{ a = 1 }",
}  # fmt: skip
TAKES = {
    "volume = {}\n" + KOI: "number",
    "overrun_minutes = {}\n" + KOI: "number fraction",
    "display = {}\n" + KOI: "text number list",
    "staff_key = {}\n" + KOI: "text number",
    "staff_page = {}\n" + KOI: "switch number",
    **{f"{key} = {{}}\n" + KOI: "switch" for key in ("flip", "numbers", "labels")},
    **{f"{key} = {{}}\n" + KOI: "" for key in ("rotation", "status", "hours", "drawings")},
    "logo = {}\n" + KOI: "text",
    "invitation = {}\n" + KOI: "text number",
    "[hours]\ndaily = {}\n" + KOI: "",
    "[drawings]\nscanner = {}\n" + KOI: "text",
    "[drawings]\ntrust_scanner = {}\n" + KOI: "switch",
    "[drawings]\nwebcam = {}\n" + KOI: "switch",
    "[drawings]\nphones = {}\n" + KOI: "switch number",
    "[drawings]\nkeep_days = {}\n" + KOI: "number",
    '[[play]]\nscene = "tank"\nminutes = {}': "number fraction",
    '[[play]]\nscene = "tank"\nsettings.graph = {}': "switch",
    KOI + "find = {}": "",
    KOI + "settings = {}": "",
    "play = {}": "",
}


def test_every_key_refuses_the_wrong_types(show):
    def takes(text):
        with suppress(UserError):
            return show(text)

    taken = {
        text: " ".join(kind for kind, value in VALUES.items() if takes(text.format(value)))
        for text in TAKES
    }
    assert taken == TAKES


@pytest.mark.parametrize("page", ["exhibit.md", "staff-page.md"])
def test_the_manuals_examples_are_shows(show, page):
    [example] = re.findall(
        r"(?s)```toml\n(.*?)```", (ROOT / "docs/venues" / page).read_text("utf-8")
    )
    programme = show(example + KOI)
    assert programme.desk.phones or not programme.hours.is_open(datetime(2031, 7, 7, 12))


def test_a_scene_goes_by_its_title_too_and_the_next_opening_is_known(show):
    hours = '[hours]\ndaily = "14-17, 9-12"\n"24 to 26 December" = "closed"\n'
    programme = show(hours + KOI.replace("koi", "Koi Pond"))
    assert programme.acts[0].scene.name == "koi"
    assert programme.hours.next_opening(datetime(2030, 12, 23, 18)) == datetime(2030, 12, 27, 9)


def first_cue(
    director,
    someone=lambda second: False,
    finished=lambda second: False,
    arriving=lambda second: False,
):
    for second in range(1, 1000):
        if cue := director.advance(1, someone(second), finished(second), arriving(second)):
            return cue, second


def playing(programme):
    """Return a director whose first game somebody has just walked up to."""
    director = Director(programme)
    assert first_cue(director, lambda second: second == 50) == (Cue.AGAIN, 50)
    director.begin(0)
    return director


def test_an_aquarium_and_a_demonstration_keep_to_their_time(show):
    assert first_cue(Director(show(KOI)), lambda second: True) == (Cue.NEXT, 60)
    assert first_cue(director := Director(show(GAME))) == (Cue.NEXT, 60)
    assert director.attracting


def test_a_game_in_progress_may_finish_up_to_the_overrun(show):
    programme, always = show("overrun_minutes = 2\n" + GAME), lambda second: True
    assert first_cue(playing(programme), always, lambda second: second > 100) == (Cue.NEXT, 106)
    assert first_cue(playing(programme), always) == (Cue.NEXT, 180)
    assert first_cue(playing(programme), always, lambda s: 20 < s < 40) == (Cue.NEXT, 180)


def test_an_abandoned_game_gives_way_after_30_seconds(show):
    assert first_cue(playing(show(GAME)), lambda second: second <= 10) == (Cue.NEXT, 40)


def test_a_game_that_nobody_has_begun_becomes_a_demonstration_for_its_full_time(show):
    assert first_cue(director := playing(show(GAME))) == (Cue.NEXT, 60)
    assert director.attracting


def test_the_playlist_makes_room_for_a_drawing_and_then_goes_on(show):
    director = Director(show(KOI + TANK))
    assert first_cue(director, arriving=lambda second: second >= 20) == (Cue.TANK, 20)
    director.make_room()
    assert director.playing.scene.name == "tank"
    assert first_cue(director, arriving=lambda second: second < 200) == (Cue.BACK, 200)
    director.resume()
    assert first_cue(director) == (Cue.NEXT, 40)
    director.begin(1)
    assert first_cue(director, arriving=lambda second: second < 90) == (Cue.NEXT, 90)


def test_a_drawing_waits_for_a_game_in_play_but_not_for_a_demonstration(show):
    def always(second):
        return True

    programme = show("overrun_minutes = 2\n" + GAME.replace("= 1", "= 10") + TANK)
    assert first_cue(Director(programme), arriving=always) == (Cue.TANK, 10)
    assert first_cue(playing(programme), always, lambda s: s > 30, always) == (Cue.TANK, 36)
    assert first_cue(playing(programme), always, arriving=always) == (Cue.TANK, 120)


def test_only_a_show_that_takes_drawings_gets_a_tank_that_it_does_not_list(show):
    lab = TANK + "settings = { ecology = true }\n"
    assert not show(KOI + lab).tank and not show("[drawings]\nwebcam = true\n" + lab).tank.changes


def test_a_display_is_found_by_number_or_name():
    screens = [Monitor("Built-in", (0, 0, 9, 9)), Monitor("EPSON PJ 120", (9, 0, 9, 9))]
    assert [find(it, screens) for it in ("2", "epson", "3", "0")] == [screens[1]] * 2 + [None] * 2


@pytest.mark.parametrize("language", ["de", "DE", "Deutsch", "de-DE", "de_AT"])
def test_a_language_and_a_scene_can_be_named_as_the_staff_see_them(show, language):
    programme = show(f'language = "{language}"\n' + KOI.replace("koi", "Koi-Teich"))
    assert (programme.settings.language, programme.acts[0].scene.name) == ("de", "koi")


def test_a_decimal_comma_is_named(show):
    with pytest.raises(UserError, match="decimal point"):
        show(GAME.replace("1", "6,5"))
