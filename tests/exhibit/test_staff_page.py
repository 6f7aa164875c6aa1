"""The whole command under Xvfb, with its staff and a visitor on phones in real Chromium."""

import os
import re
import signal
from pathlib import Path

from browser import HOST, PHONE, audit, chromium, click, device
from drawing_tools import colour_of, painted, stored_pictures
from exhibit.running import exhibiting, link_on_the_wall, show_pid, status_when
from playwright.sync_api import expect
from ports import free_ports

from pondlight.core import drawings
from pondlight.core.drawings.waiting import discard
from pondlight.exhibit.pages import staff_page

SHOW = """inputs = []
status = "status.json"
staff_page = "127.0.0.1:{}"
[drawings]
scanner = "scans"
phones = "127.0.0.1:{}"
[[play]]
scene = "tank"
[[play]]
scene = "littlefish"
settings = {{ fish = 10 }}
"""
MARKUP = "<img src=x onerror=alert(1)>"
ASK_ALL = """([names, key]) => Promise.all(names.map(async (it) =>
    (await fetch(`/api/${it}`, { method: "POST", headers: { "X-Key": key } })).status))"""
REQUESTS = re.findall(r'"([a-z.-]+)": (?:lambda|self\._sw)', Path(staff_page.__file__).read_text())


def test_the_staff_run_a_show_from_a_phone(desk, tmp_path, home):
    (tmp_path / "scans").mkdir()
    painted().save(tmp_path / "scans/Zoë.png")
    ports, faults = free_ports(2), []
    text = SHOW.format(*ports)
    with exhibiting(desk, tmp_path, text) as process, chromium() as browser:
        staff, visitor = (device(browser, PHONE, faults, has_touch=True) for _ in range(2))
        status_when(tmp_path, state="attract")
        visitor.goto(link_on_the_wall(desk, ports[1]).replace("127.0.0.1", HOST))
        click(visitor, "Red"), click(visitor, "Fill")
        visitor.locator("#paper canvas").tap()
        click(visitor, "I've finished")
        visitor.locator("#artist").fill(MARKUP)
        click(visitor, "Send it to the tank")
        expect(visitor.get_by_text("when a member of staff has seen it")).to_be_visible()
        audit(visitor)

        desk.do("mousemove", 9, 9, "key", "ctrl+shift+s", *["Up"] * 4, "Return", "Return")
        link = link_on_the_wall(desk, ports[0]).replace("127.0.0.1", HOST)
        staff.goto(link)
        expect(staff.locator("#state")).to_have_text("Staff menu open")
        expect(staff.locator("#picture")).to_be_hidden()
        visitor.goto(link)  # they photographed the wall
        expect(visitor.locator("#pairing-error")).to_contain_text("has been used")
        audit(visitor)
        assert len(REQUESTS) > 10
        for key in "", link.split("#")[1]:
            assert set(visitor.evaluate(ASK_ALL, [REQUESTS, key])) == {403}
        visitor.close()
        desk.do("key", "Escape", "Escape")
        expect(staff.locator("#picture")).to_have_js_property("naturalWidth", 560)
        expect(staff.locator("#facts")).to_contain_text(re.compile(r"Free disk[\d.]+ GB of"))

        approve_and_remove(staff)
        click(staff, "The show")
        (
            click(staff, "Little Fish"),
            staff.get_by_label("Volume").fill("20"),
            click(staff, "Blackout"),
        )
        status_when(tmp_path, scene="littlefish", volume=20, state="blackout")

        os.kill(show_pid(process), signal.SIGSTOP)
        click(staff, "End the blackout")
        expect(staff.locator("#blackout")).to_have_text("Blackout")
        os.kill(show_pid(process), signal.SIGKILL)
        expect(staff.locator("#facts")).to_contain_text("1. Last time: The show")
        status_when(tmp_path, volume=20, state="attract", restarts=1)

        (tmp_path / "show.toml").write_text("volum = 1\n" + text)
        expect(staff.locator("#faults")).to_contain_text('Did you mean "volume"')
        audit(staff)
        edited = (
            "volume = 45\nflip = true\n" + text.split("[[play]]")[0] + '[[play]]\nscene = "koi"'
        )
        (tmp_path / "show.toml").write_text(edited)
        status_when(tmp_path, scene="koi", volume=45, restarts=1, faults=[])
        desk.wait_until(lambda it: (it[-90:-20, 20:90].min(axis=2) > 240).mean() > 0.25)  # the code
        expect(staff.locator("#playlist")).to_have_text("Koi Pond")

        click(staff, "Visitors")
        audit(staff)
        with staff.expect_download() as download:
            click(staff, "Download every hour, as CSV")
        table = download.value.path().read_text("utf-8-sig")
        assert re.fullmatch(r"Date,Hour,Visitors\n([\d-]{10},\d\d?,\d\n)+", table)

        key = staff.evaluate("JSON.parse(localStorage['staff-key'])")
        desk.do("key", "ctrl+shift+s", *["Up"] * 4, "Return", "Down", "Return")
        expect(staff.locator("#pairing-error")).to_have_text("This phone has been unpaired.")
        assert set(staff.evaluate(ASK_ALL, [REQUESTS, key])) == {403}
    assert not faults and "Zo" not in (home / "data/exhibit/show/exhibit.log").read_text()


def approve_and_remove(staff):
    def tap(card, label):
        card.get_by_role("button", name=label).tap()

    staff.locator("[data-part=drawings]").tap()
    waiting, kept = staff.locator("#waiting > div"), staff.locator("#kept > div")
    expect(waiting).to_have_count(2)
    assert not stored_pictures()
    for left in 1, 0:
        tap(waiting.first, "Approve")
        expect(waiting).to_have_count(left)
    swimming = {name: colour_of(picture) for name, picture in stored_pictures()}
    assert swimming == {"Zoë": "magenta", MARKUP: "red"}
    tap(kept.filter(has_text=MARKUP), "Remove")
    expect(kept).to_have_count(1)
    assert [name for name, _picture in stored_pictures()] == ["Zoë"]
    click(staff, "Undo")
    expect(waiting.locator(".artist")).to_have_text(MARKUP)
    audit(staff)
    drawings.keep(drawings.Drawing("Next", painted(mode="RGBA")), "waiting")
    expect(waiting).to_have_count(2)
    discard(waiting.first.get_attribute("data-id"))  # as a colleague would
    expect(waiting.first).to_contain_text("Someone else has dealt with this one")
    tap(waiting.last, "Hide name"), tap(waiting.last, "Approve")
    expect(waiting).to_have_count(0)
    assert [name for name, _picture in stored_pictures()] == ["Zoë", ""]
    staff.get_by_label("A name or a number").fill("zoe")
    click(staff, "Find")
    expect(staff.locator("#found")).to_have_text("Drawings for “zoe”")
    expect(kept).to_contain_text("Zoë")
