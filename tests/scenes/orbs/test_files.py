"""Stage files: what is wrong with one is named, an edit reloads it, and a recording outlives it."""

import json
import re
from pathlib import Path

import pytest
from helpers import ROOT, refusal, run, run_until, start, succeeds
from scenes.orbs.players import Mouse, on_stage

from pondlight.core.errors import UserError
from pondlight.scenes.orbs.modules import KINDS
from pondlight.scenes.orbs.stage_file import parse_stage

STAGE = """title = "Mine"

[[dispenser]]
at = [0, 0]

[[goal]]
name = "ring"
at = [0, 3]

[[solution]]
throw = [0, 3]
"""


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (
            "[[mirorr]]\nat = [1, 1]",
            'line 12, mirorr 1: there is no module "mirorr". Did you mean "mirror"?',
        ),
        (
            "[[goal]]\nat = [1, 9]",
            'line 12, goal 2: "at" (ahead) should be less than or equal to 4.4, not 9',
        ),
        ("[[goal]]\nat = [1, nan]", '"at" (ahead) should be a finite number'),
        ("[[goal]]\nat = [1]", '"at" should be two or three numbers'),
        (
            "[[goal]]\nat = [1, 1]\nsize = -2",
            '"size" should be greater than or equal to 0.1, not -2',
        ),
        (
            "[[goal]]\nat = [1, 1]\ncolour = 'gold'",
            'there is no key "colour". Did you mean "color"?',
        ),
        ("[[goal]]\nat = [1, 1]\nname = 'Ring'", 'another module is named "ring"'),
        ("[[mist]]\nat = [1, 1]", 'mist 1: "color" is missing'),
        ("[[mist]]\nat = [1, 1]\ncolor = 'red'", "'gold', 'blue' or 'green', not 'red'"),
        ("[[wall]]\nfrom = [1, 1]", 'give both "from" and "to"'),
        ("[[wall]]\nfrom = [1, 1]\nto = [1, 1]", "at least 0.1 apart"),
        ("[[wall]]\nfrom = [1, 1]\nto = [7, 1]", '"to" (across) should be less than'),
        ("[[portal]]\nat = [1, 1]\nto = 'ring'", 'portal 1: there is no other portal named "ring"'),
        (
            "[[trigger]]\nwhen = 'ring'\nthen = 'rign'",
            'trigger 1: there is no module named "rign". Did you',
        ),
        (
            "[[wall]]\nname = 'w'\nat = [1, 1]\n[[trigger]]\nwhen = 'w'\nthen = 'w'",
            '"w" is never lit',
        ),
        ("[[solution]]\nmirror = 'ring'\nturn = 45", 'solution 2: there is no mirror named "ring"'),
        (
            "[[goal]]\nat = [2, 3]\ntravel = [1, 3]",
            'goal 2: "travel" takes it off the stage, to [3.0, 6.0, 0.0]',
        ),
        ("[[goal]]\nat = [2, 3]\ntravel = [0, 0, -1]", '"travel" takes it off the stage'),
        ("[[switch]]\nat = [1, 1]\nseconds = true", '"seconds" cannot be true or false'),
        ("[[goal]]\nat = [1, true]", '"at" should be two or three numbers'),
        ("[[goal]]\nat = [1, 1, -1]", 'goal 2: this needs layout = "space"'),
        ("[[mist]]\ntray = true\ncolor = 'gold'", 'mist 1: this needs layout = "space"'),
        ("par = 2", 'solution 1: "par" belongs at the top of the file'),
        ("[[wall]]\nat = [1, 1]\n" * 200, "a stage can have 120"),
        ("[[wall", "is not valid TOML"),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_names_its_place_and_cause(more, message):
    with pytest.raises(UserError, match=rf"^mine\.toml.*{re.escape(message)}"):
        parse_stage(STAGE + more, Path("mine.toml"))


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("[[mirror]]\nat = [1, 1]", "In space, use a [[reflector]]"),
        ("[[rock]]\ntray = true", "a rock cannot be in the tray"),
        ("[[cradle]]\ntray = true", "has no socket"),
        ("[[cradle]]\ntray = true\n" * 6, "cradle 6: the tray holds 5 parts"),
        ("[[socket]]\nat = [1, 1]\ntravel = [1, 0]", 'cannot have "travel"'),
        ("[[goal]]\nat = [1, 1]\nopens = 'up'", "'top' or 'bottom', not 'up'"),
        ("[[solution]]\npart = 'ring'", '"ring" is not in the tray'),
        (
            "[[reflector]]\nname = 'r'\nat = [1, 1]\nslope = true\n"
            "[[solution]]\nmirror = 'r'\nturn = 45",
            "a multiple of 90 degrees",
        ),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_in_space_names_its_cause(more, message):
    with pytest.raises(UserError, match=re.escape(message)):
        parse_stage(f"layout = 'Space'\n{STAGE}{more}", Path("mine.toml"))


def test_a_title_or_a_name_may_be_a_number_and_travel_may_end_on_the_edge():
    more = "[[door]]\nname = 1\nat = [0, 0.2]\ntravel = [0, 4.2]\n"
    more += "[[trigger]]\nwhen = 'ring'\nthen = [1]"
    stage = parse_stage(STAGE.replace('"Mine"', "2048") + more, Path("mine.toml"))
    assert (stage.title, stage.triggers) == ("2048", (((1,), (2,)),))


def test_the_command_line_refuses_what_it_cannot_play(tmp_path):
    (path := tmp_path / "empty.toml").write_text("title = 'Nothing'")
    assert "has no dispenser" in refusal("simulate", "orbs", "--set", f"stage={path}")
    assert "a number from 1 to" in refusal("simulate", "orbs", "--set", "stage=99")


def test_a_number_needs_no_quotes_in_a_settings_file(tmp_path):
    (path := tmp_path / "settings.toml").write_text("stage = 3")
    assert start("orbs").world.settings.changed_by_file(path).stage == "3"


def test_an_edit_reloads_it_and_a_bad_edit_is_told_once(tmp_path):
    session, path = on_stage(tmp_path, STAGE), tmp_path / "mine.toml"
    path.write_text(STAGE + "[[wal]]")
    run_until(session, lambda: session.config.notices)
    run(session, 2)
    assert session.world.stage.title == "Mine"
    assert ['no module "wal"' in notice for notice in session.config.notices] == [True]
    path.write_text(STAGE.replace("Mine", "Better"))
    run_until(session, lambda: session.world.stage.title == "Better")
    assert len(session.config.notices) == 1


def test_a_recording_replays_an_edit_after_the_file_is_gone(tmp_path):
    (folder := tmp_path / ("a long name " * 8).strip()).mkdir()
    lines, path = [], folder / "mine.toml"
    player = Mouse(on_stage(folder, STAGE, record=lines.append))
    before = player.session.world.stage
    path.write_text(STAGE.replace("[0, 3]", "[2.5, 2]"))
    run_until(player.session, lambda: player.session.world.stage is not before)
    run(player.session, 0.5)
    assert player.solve()
    assert player.world.best == {}  # only the game's own stages go in the logbook
    player.session.finish()
    path.unlink()
    (take := tmp_path / "take.jsonl").write_text("\n".join(lines))
    assert json.loads(succeeds("simulate", "orbs", "--input", take)) == player.session.state()
    take.write_text(take.read_text().replace("[[goal]]", "[[gaol]]"))
    assert 'no module "gaol"' in refusal("simulate", "orbs", "--input", take)


def test_the_manuals_stage_can_be_solved_and_the_manual_has_every_module(tmp_path):
    manual = (ROOT / "docs/coding/orbs-stages.md").read_text(encoding="utf-8")
    stages = re.findall(r"(?s)```toml\n(.*?)```", manual)
    assert [Mouse(on_stage(tmp_path, text)).solve() for text in stages] == [True, True]
    assert all(f"| `{kind}` |" in manual for kind in KINDS)
