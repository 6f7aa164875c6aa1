import datetime
import re

import openpyxl
import pytest

from pondlight.core.errors import UserError
from pondlight.core.file_writing import write_table
from pondlight.lab.experiment import BUILT_IN, DEFAULTS, find_experiment, template
from pondlight.lab.species_file import built_in_table, read_species
from pondlight.scenes.tank.ecology.species import SPECIES

HEADER = "name,life_span,maturity,length,feeding_q10,feeds_best,feeds_until\n"
CLEAN = HEADER + "Brochet é,30,3.055,1100,2.408,24,34\nRoach,14,2.5,350,2.3,25.5,33\n"


def species(tmp_path, text):
    (path := tmp_path / "fish.csv").write_bytes(text.encode())
    return read_species(path)


def experiment(tmp_path, text):
    (path := tmp_path / "mine.toml").write_bytes(text.encode())
    return find_experiment(str(path))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\ufeffOur fish;;;\r\n;;;\r\n" + CLEAN.replace(",", ";").replace(".", ",") + ";;;\r\n",
        CLEAN.replace("\n", "\n,-,-,-\n", 1) + "Total,44,5.5,1450\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Fish, by name\n\n" + CLEAN.replace("\n", ",,\n\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", ",K (1/year),z [units]\n", 1),
        CLEAN.replace("\n", ",Remarks\n").replace("feeding_q10", "CQ"),
        CLEAN.replace(",", " , ").replace("25.5", '"25,5"').replace('" ,', '",'),
        CLEAN.replace(HEADER, HEADER.upper().replace("_", " ").replace("LENGTH", "Length (mm)")),
        CLEAN.replace("\n", "\r").replace("1100", "1.10E+03"),
    ],
)
def test_a_species_file_as_a_spreadsheet_saves_it(tmp_path, text):
    clean = species(tmp_path, CLEAN)
    assert clean["Brochet é"].figures["maturity"] == (3.055, "fish.csv")
    assert clean["Roach"].figures["threshold"].assumed
    assert species(tmp_path, text) == clean


@pytest.mark.parametrize(
    "text, says",
    [
        (CLEAN.replace("1100", '"1,100"'), 'row 2, column "length": 1,100 could be 1100 or 1.1'),
        (CLEAN.replace(",", ";").replace("1100", "1.100"), 'row 2, column "length": 1.100 could'),
        (CLEAN.replace("25.5", "25,5"), "row 3 has a cell under no heading"),
        ("Title\n" + CLEAN.replace("14", "-14"), 'row 4, column "life_span"'),
        (CLEAN.replace("350", "nan"), 'row 3, column "length"'),
        (CLEAN.replace("350", ""), 'row 3, column "length"'),
        (CLEAN.replace("2.5,", "20,"), 'row 3: "maturity" (20) must be less'),
        (CLEAN.replace("maturity", "maturty"), 'Did you mean "maturity"'),
        (CLEAN.replace("length", "length (kg)"), "must be in mm"),
        (CLEAN.replace("Roach", "BROCHET É"), "row 3 repeats the name"),
        (CLEAN.replace(",length", ",notes"), 'no column "length"'),
        (CLEAN.replace("\n", ",Pollution threshold\n", 1), 'Did you mean "threshold"'),
        (CLEAN.replace("\n", ",von Bertalanffy K\n", 1), 'Did you mean "growth"'),
        (CLEAN.replace("350", "350 g"), 'row 3, column "length"'),
        (CLEAN.replace("2.5,", "2-3,"), 'row 3, column "maturity"'),
        (CLEAN.replace("\n", ",diet\n", 1).replace("33\n", "33,cake\n"), "plankton, fish or mixed"),
        (HEADER, "no species"),
        ("", "no row of headings"),
    ],
)
def test_a_bad_species_file_gets_its_row_and_column_named(tmp_path, text, says):
    with pytest.raises(UserError, match=re.escape(says)):
        species(tmp_path, text)


BASICS = [
    ["name", "life_span", "maturity", "length"],
    ["Brown trout", 20, 3.5, 700],
    ["Common roach", 14, 2.5, 350],
]
TYPED = {
    "basics": BASICS,
    "units in cells": [
        ["Common name", "Lifespan", "Age at maturity", "Max length"],
        ["Brown trout", "20 years", "42 months", "70cm"],
        ["Common roach", "14 yrs.", "2.5y", "0.35 m"],
    ],
    "a row of units": [
        *(["Our fish"], [], BASICS[0], ["", "(years)", "months", "cm"]),
        *(["Brown trout", 20, 42, 70], ["Common roach", 14, "2.5 years", 35]),
    ],
    "units in headings": [
        ["Fish", "Life span in years", "maturity_months", "Length, cm", "Growth", "Notes"],
        ["Brown trout", 20, 42, 70, "?", "spotty"],
        ["Common roach", 14, 30, 35, "n/a"],
    ],
    "headings down the side": [list(column) for column in zip(*BASICS, strict=True)],
}


def workbook(tmp_path, rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    book.active.append(["Our species are on the next sheet"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    change(sheet)
    book.save(path := tmp_path / "Fish.XLSX")
    return read_species(path)


@pytest.mark.parametrize("rows", TYPED.values(), ids=TYPED)
def test_the_basics_are_enough_however_they_are_typed_or_saved(tmp_path, rows):
    text = "\n".join(";".join(map(str, row)) for row in rows)
    for found in species(tmp_path, text), workbook(tmp_path, rows):
        given = [
            [it.name, *(figure.value for figure in it.figures.values() if not figure.assumed)]
            for it in found.values()
        ]
        assert given == BASICS[1:]


def test_what_only_a_workbook_can_hold(tmp_path):
    def shown_in_cm(sheet):
        sheet["D2"], sheet["D2"].number_format = 70, '0 "cm"'

    def turned_into_a_date(sheet):
        sheet["C2"] = datetime.date(2026, 5, 3)

    assert workbook(tmp_path, BASICS, shown_in_cm)["Brown trout"].figures["length"].value == 700
    with pytest.raises(UserError, match=r'row 2, column "maturity".*the date 2026-05-03'):
        workbook(tmp_path, BASICS, turned_into_a_date)
    (path := tmp_path / "Fish.XLSX").write_bytes(path.read_bytes()[:500])
    with pytest.raises(UserError, match="Save it again"):
        read_species(path)


def test_words_and_other_units_are_read_and_a_known_species_keeps_its_figures(tmp_path):
    found = species(
        tmp_path,
        "name,life_span,maturity,length,diet,habitat,gape,feeds_best\n"
        "Pike,30,3,40 in,Piscivore,Rivers and lakes,45%,68 °F\n"
        "Sea trout,20,3,700,insects and small fish,rivers and the sea,,\n"
        "atlantic cod,25,3,1200\n",
    )
    wanted = "length", "diet", "habitat", "gape", "feeds_best"
    assert [[it.figures[name].value for name in wanted] for it in found.values()] == [
        [1016, "fish", "fresh", 0.45, 20],
        [700, "mixed", "either", 0.39, 24],
        [1200, "fish", "salt", 0.39, 13.7],
    ]


def test_the_example_species_file_reads_back(tmp_path):
    write_table(path := tmp_path / "all.csv", built_in_table())
    assert [it.figures for it in read_species(path).values()] == [
        it.figures for it in SPECIES.values()
    ]


def test_own_species_reach_the_tank_and_a_setting_overrides_a_figure(tmp_path):
    species(tmp_path, CLEAN)
    text = '\ufeffspecies = "fish.csv"\r\n[Settings]\r\nA-Length = 900\r\n[sweep]\r\n'
    found = experiment(tmp_path, text + 'species_a = ["brochet É", "walleye"]')
    tanks = [found.tank_settings(swept) for swept in found.conditions()]
    assert [(it.species_a, it.a_life_span, it.a_length) for it in tanks] == [
        ("Brochet é", 30, 900),
        ("Walleye", 29, 900),
    ]


@pytest.mark.parametrize(
    "text, says",
    [
        ("repeets = 3", 'Did you mean "repeats"'),
        ("pollution = 3", "under [settings]"),
        ("[settings]\ntemprature = 3", 'Did you mean "temperature"'),
        ("[settings]\nrepeats = 3", "top of the file"),
        ("[sweep]\npellets = [1, 2]", 'no setting "pellets"'),
        ("[sweep]\ntemperature = [20, 90]", "0 to 40"),
        ("[sweep]\ntemperature = 20", "must be a list"),
        ("[sweep]\nappetite = [0,1, 0,2]", "a value twice"),
        ("[sweep]\na_maturity = [2, 13]", '"a_maturity" (13) must be less'),
        ("[settings]\nfish = 3\n[sweep]\nfish = [4]", "under both"),
        ('[settings]\nspecies_b = "Blugill"', "Bluegill"),
        ('species = "none.csv"', "There is no file"),
        ('species = "fish.csv"', "No species from fish.csv takes part"),
        ("duration = 0", "0.25 to 1000"),
        ("repeats = 1.5", "whole number"),
        (f"[sweep]\nfish = {[*range(3000)]}\nwater = {[*range(1, 99)]}", "the most is 5,000"),
        ("sweep = 3", "on a line of its own"),
    ],
)
def test_a_bad_experiment_is_refused(tmp_path, text, says):
    species(tmp_path, CLEAN)
    with pytest.raises(UserError, match=re.escape(says)):
        experiment(tmp_path, text)


def test_every_line_of_the_new_file_works(tmp_path):
    assert experiment(tmp_path, template()).size == 18
    top, settings = template().split("[sweep]")[0], template().split("[settings]")[1]
    every = top + "[settings]" + re.sub(r"(?m)^# (\w+ = )", r"\1", settings)
    found = experiment(tmp_path, every)
    assert len(found.settings) > 30 and dict(found.tank_settings({})) == dict(DEFAULTS)


def test_the_built_in_experiments_give_every_run_its_own_seed():
    assert BUILT_IN[0] == "equal-start" and find_experiment("equal-start").repeats >= 8
    for found in map(find_experiment, BUILT_IN):
        assert len({row.seed for row in found.rows()}) == found.size
