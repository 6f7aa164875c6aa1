import time
from datetime import datetime, timedelta

import pytest

from pondlight.classroom.running.loops import hopeless_lines
from pondlight.classroom.server import service, work_file
from pondlight.classroom.server.class_list import names_in
from pondlight.classroom.server.options import Options
from pondlight.core.errors import UserError
from pondlight.web.limits import RateLimit


@pytest.mark.parametrize(
    "pasted",
    [
        "Zoë Jones\nBen O'Neil",
        "\ufeffZoe\u0308  Jones \r\n\r\nBen\u00a0O\u2019Neil\r\n",
        "Jones, Zoë\nO'Neil, Ben",
        '"Jones, Zoë"\n"O\'Neil, Ben"',
        "1. Zoë Jones\n2) Ben O'Neil",
        "Name\nZoë Jones\nBen O'Neil",
        "Zoë\tJones\t7B\nBen\tO'Neil\t7B",
        "1\tJones, Zoë\tzoe@school.test\n2\tO'Neil, Ben\tben@school.test",
        "Surname,Forename,Gender\nJones,Zoë,F\nO'Neil,Ben,M",
        "First Name;Last Name;Year\nZoë;Jones;7\nBen;O'Neil;7\n;;",
        "Klassenliste 7b\nNr.\tName\tVorname\n1\tJones\tZoë\n2\tO'Neil\tBen",
        "Familienname\tRufname\nJones\tZoë\nO'Neil\tBen",
        "Nom;Prénom;Classe\nJones;Zoë;5B\nO'Neil;Ben;5B",
        "5e B\nN°\tNom de famille\tPrénom 1\tLV2\n1\tJones\tZoë\tAnglais\n2\tO'Neil\tBen\tItalien",
        "Liste des élèves - 5e B\nNom Prénom\nZoë Jones\nBen O'Neil",
        "Nom\tPrénom\tSexe\nJones\tZoë\tF\nO'Neil\tBen\tM\nEffectif : 2",
        "Class 7B\nZoë Jones\nBen O'Neil\nTotal\t2",
        "Form\tSurname\tForename\nYear 7\tJones\tZoë\nYear 7\tO'Neil\tBen",
        "Apellidos y nombre\tCurso\nJones, Zoë\t1A\nO'Neil, Ben\t1A",
    ],
)
def test_a_class_list_reads_the_same_however_it_was_copied(pasted):
    assert names_in(pasted) == ["Zoë Jones", "Ben O'Neil"]


@pytest.mark.parametrize("headings", ["Primer apellido;Segundo apellido", "Apellido 1;Apellido 2"])
def test_a_spanish_list_keeps_both_surnames(headings):
    pasted = f"{headings};Nombre\nGarcía;Núñez;Pablo\nLópez;;Pablo"
    assert names_in(pasted) == ["Pablo García Núñez", "Pablo López"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Sam\nsam", "twice"),
        ("Zoë\tJones\tOak\nBen\tLee\tAsh", "which columns"),
        ("Surname\tKnown as\nJones\tZoë", "which columns"),
        (" \n", "no names"),
        ("x" * 41, "too long"),
    ],
)
def test_an_unclear_class_list_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(UserError, match=cause):
        names_in(pasted)


def test_versions_thin_out_but_keep_the_first_and_the_newest(tmp_path):
    file, began = work_file.WorkFile(tmp_path / "a.py"), datetime.now() - timedelta(days=9)
    (folder := tmp_path / ".versions/a").mkdir(parents=True)
    for minute in range(work_file.MOST_VERSIONS):
        (folder / f"{began + timedelta(minutes=minute):{work_file.STAMP}}.py").write_text(
            str(minute)
        )
    file.path.write_text(text := "# a long line that a pupil then deletes by accident")
    for new in text + "!", text + "!!", "":
        assert file.save(new, [work_file.checksum(file.read())])
    kept = [it.read_text() for it in file.versions().values()]
    assert (len(kept), kept[0], kept[-3:]) == (100, "0", ["99", text, text + "!!"])


def test_a_limit_gives_each_asker_a_burst_and_then_a_steady_rate():
    now = [0.0]
    limit = RateLimit(3, 2.0, lambda: now[0])
    assert [limit.allows("a") for _ in range(4)] == [True, True, True, False] and limit.allows("b")
    now[0] = 2.0
    assert [limit.allows("a") for _ in range(2)] == [True, False]


def test_only_a_loop_with_no_way_out_is_stopped_early():
    assert hopeless_lines("x = 1\nwhile True:\n    x += 1\n") == {2, 3}
    for source in (
        "while x:\n x",
        "while 1:\n if x: break",
        "try:\n while 1: x\nexcept: pass",
        "while",
    ):
        assert not hopeless_lines(source)


def test_the_teacher_hears_of_firewalls_if_nobody_comes(tmp_path, monkeypatch):
    opened = service.ClassService(Options(tmp_path))  # which does not listen
    opened.addresses = ["192.0.2.7"]
    assert opened.board()["advice"] == ""
    later = time.monotonic() + service.PATIENCE
    monkeypatch.setattr(service.time, "monotonic", lambda: later)
    assert all(it in opened.board()["advice"] for it in ("firewall", "isolate"))
    opened.visited = True
    assert opened.board()["advice"] == ""
