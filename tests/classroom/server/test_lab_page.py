"""Experiments from the class page: a real server, and real Chromium."""

import csv
import io
from contextlib import closing

import pytest
from a_class import Refused, RunningClass
from browser import address, audit, chromium, click, device, pixels
from helpers import wait_for
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
# Neither lasts, so this is the quickest of experiments.
QUICK = {"a": "Atlantic cod", "b": "Walleye", "change": "colder", "expected": "less"}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    with closing(RunningClass(folder / "7B", PONDLIGHT_HOME=str(folder))) as running:
        yield running


def test_a_pupil_goes_from_a_question_to_a_saved_table_and_the_teacher_reads_it(served):
    faults, key = [], served.join("Ada")["key"]
    with chromium() as browser:
        page = device(browser, faults=faults)
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.add_init_script(f"sessionStorage.setItem('key', '\"{key}\"')")
        page.goto(address(served, "/lab"))
        page.get_by_role("button", name="Choose this").last.wait_for()
        audit(page)
        page.get_by_role("button", name="Choose this").last.click()
        page.locator("#a").select_option("Atlantic cod")
        expect(page.locator("#warnings")).to_contain_text("Atlantic cod lives in the sea")
        page.locator("#b").select_option("Walleye")
        expect(page.locator("#warnings")).to_contain_text("Grown Walleye eat only fish")
        page.get_by_label("There will be about as many Atlantic cod").check()
        page.locator("#reason").fill(MARKUP)
        audit(page)
        click(page, "Run the experiment")
        expect(page.locator("#findings")).to_contain_text("The runs agree with you")
        expect(page.locator("#findings")).to_contain_text(MARKUP)
        expect(page.locator("#sides svg")).to_have_count(2)
        audit(page)

        with page.expect_download() as download:
            click(page, "Save the table")
        rows = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
        assert [row["temperature"] for row in rows] == ["22.0"] * 4 + ["26.0"] * 4
        with page.expect_popup() as report:
            click(page, "Open the report")
        expect(report.value.locator(".why")).to_contain_text("lives in the sea")
        audit(report.value)
        page.bring_to_front()
        click(page, "Run 2")
        expect(page.locator("#film-note")).to_contain_text("Walleye (striped): ")
        audit(page)
        assert pixels(page.locator("#film")).std(axis=(0, 1)).max() > 10
    assert faults == []

    (row,) = served.post("/api/lab/finished", served.teacher_key)
    which = {"whose": row["whose"], "number": row["number"]}
    assert row["name"] == "Ada" and served.post("/api/lab/summary", served.teacher_key, **which)
    with pytest.raises(Refused, match="no such experiment"):
        served.post("/api/lab/summary", served.join("Nosy")["key"], **which)


def test_experiments_take_turns_within_the_limits(served):
    first, second = (served.join(name)["key"] for name in ("Ben", "Cy"))
    served.post("/api/lab/start", first, investigation="", change="thick-weeds", expected="more")
    served.post("/api/lab/start", second, **QUICK)
    assert [served.post("/api/lab/state", key)["ahead"] for key in (first, second)] == [0, 1]
    with pytest.raises(Refused, match="not done yet"):
        served.post("/api/lab/start", second, **QUICK)
    served.post("/api/lab/stop", first)
    assert served.post("/api/lab/state", second)["ahead"] == 0
    served.post("/api/lab/stop", second)
    wait_for(lambda: len(list(served.folder.rglob("Experiment *"))) <= 1)
    assert served.post("/api/lab/finished", first) == []

    for key, plan, says in (
        ("", QUICK, "Join the class"),
        (first, QUICK | {"expected": ""}, "prediction"),
        (first, QUICK | {"a": "Shark"}, "not an experiment"),
        (first, QUICK | {"investigation": "no-bass"}, "not an experiment"),
        (first, QUICK | {"reason": "x" * 301}, "cannot read"),
    ):
        with pytest.raises(Refused, match=says):
            served.post("/api/lab/start", key, **plan)
    assert "Name:" in served.post("/api/lab/sheet", first, investigation="no-bass")["text"]
    with pytest.raises(Refused, match="teacher's key"):
        served.post("/api/lab/sheet", first, investigation="no-bass", notes=True)
