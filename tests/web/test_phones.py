"""Phones as pads: real pages, and real sockets on loopback."""

import asyncio
import socket
import time
from contextlib import closing

import aiohttp
import pytest
from browser import HOST, PHONE, audit, chromium, device, tab_to
from helpers import refusal, start
from playwright.sync_api import expect

from pondlight.cli.phones import phones_for
from pondlight.scenes import SCENES
from pondlight.web.phones.layout import page_state

NOTHING = {"held": [], "pressed": [], "sticks": {}}


@pytest.fixture
def phones():
    with closing(phones_for(SCENES["odd-one-out"], "127.0.0.1", 0)) as source:
        source.invite()
        yield source


def until(condition, meanwhile=lambda: time.sleep(0.01)):
    for _ in range(6000):
        if condition():
            return
        meanwhile()
    raise AssertionError("it never happened")


class Thumbs:
    """Real touches, of which several can be down at once."""

    def __init__(self, page):
        self.page, self._down = page, {}
        self._browser = page.context.new_cdp_session(page)

    def _send(self, kind):
        points = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(self._down.values())]
        self._browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def press(self, what):
        box = self.page.locator(what).bounding_box()
        self._down[what] = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self._send("touchStart")

    def slide(self, what, right):
        self._down[what] = self._down[what][0] + right, self._down[what][1]
        self._send("touchMove")

    def lift(self):
        self._down.clear()
        self._send("touchEnd")


def test_four_phones_play_a_match_and_keep_their_seats(phones):
    session, faults, events = start("odd-one-out", sources=[phones], rounds=1), [], []
    world, accuse = session.world, "[aria-label='Hold to accuse']"

    def step():
        events.extend(session.step())

    def slowly():
        step()
        time.sleep(0.02)

    with chromium() as browser:
        pages = []
        for number, name in enumerate(["Orange", "Violet", "Lime", "Pink"]):
            size = PHONE[::-1] if number % 2 else PHONE
            pages.append(page := device(browser, size, faults, has_touch=True, is_mobile=True))
            page.goto(phones.link.replace("127.0.0.1", HOST))
            expect(page.locator("#seat")).to_have_text(name)
        for page in pages:
            page.locator(accuse).tap()
        until(lambda: len(world.seats.on("pad")) == 4, slowly)
        until(lambda: world.phase == "play", step)

        thumbs = Thumbs(pages[2])
        thumbs.press("#left")
        thumbs.slide("#left", 80)
        thumbs.press(accuse)
        until(lambda: "accuse" in session.inputs.seat(2).held, slowly)
        until(lambda: session.inputs.seat(2).axes == {"steer": (1, 0)}, slowly)
        assert not session.inputs.seat(1).held
        pages[2].reload()  # with both thumbs still down
        until(lambda: not session.inputs.seat(2).held, slowly)
        expect(pages[2].locator("#seat")).to_have_text("Lime")

        audit(pages[2])
        tab_to(pages[1], "#left")
        pages[1].keyboard.down("ArrowLeft")
        until(lambda: session.inputs.seat(1).axes == {"steer": (-1, 0)}, slowly)
        pages[1].keyboard.up("ArrowLeft")
        until(lambda: not any(session.inputs.seat(1).axes.get("steer", ())), slowly)

        thumbs = Thumbs(pages[3])
        thumbs.press("[aria-label=Wave]")
        until(lambda: "wave" in session.inputs.seat(3).held, slowly)
        thumbs.lift()
        until(lambda: world.finished, lambda: [step() for _ in range(5)])
        assert len(world.seats.on("pad")) == 4

        phones.scene = SCENES["frenzy"]
        expect(pages[1].get_by_label("Punch")).to_be_visible()
        expect(pages[2].locator("#note")).to_contain_text("no seat")
        phones.remove(phones.joined[0])
        expect(pages[0].locator("#why")).to_have_text("This phone has left the game.")
        pages[0].reload()
        expect(pages[0].locator("#why")).to_contain_text("Scan the code")
        audit(pages[0])
    assert faults == []


def talking(phones, talk):
    """Run `talk(join, connect)` against the server."""
    address = phones.link.split("/#")[0]

    async def run():
        async with aiohttp.ClientSession(address) as client:

            async def join(key):
                async with client.post("/api/join", headers={"X-Key": key}) as answer:
                    return await answer.json()

            async def connect(key):
                link = await client.ws_connect("/live/phone")
                await link.send_json({"key": key})
                return link

            await talk(join, connect)

    asyncio.run(run())


async def heard(phone, since):
    while phone.heard_at <= since:
        await asyncio.sleep(0.001)


def test_a_tap_is_in_the_next_step_and_silence_lets_go(phones):
    async def talk(join, connect):
        link = await connect((await join(phones.token))["key"])
        (phone,) = phones.joined
        await link.send_json({"held": ["a"], "pressed": ["a", "x"], "sticks": {"right": [1, 1]}})
        await heard(phone, 0)
        inputs = phones.poll(0, 1)
        assert (inputs.keys, inputs.held) == (("pad1.a", "pad1.x"), {"pad1.a"})
        assert inputs.sticks == {"pad1.right": pytest.approx((0.707, 0.707), abs=1e-3)}
        assert phones.poll(0, 1).keys == ()
        until(lambda: not phones.poll(0, 1).held)

    talking(phones, talk)


def test_floods_and_malformed_messages_are_dropped(phones, monkeypatch):
    taken, hear = [], phones.hear
    monkeypatch.setattr(phones, "hear", lambda *it: (taken.append(it[1]), hear(*it)))

    async def talk(join, connect):
        link = await connect((await join(phones.token))["key"])
        for bad in {"held": ["escape"]}, {"sticks": {"left": [9, 0]}}, {"pressed": "a"}:
            await link.send_json(NOTHING | bad)
        await link.send_str('{"held": [], "pressed": [], "sticks": {"left": [NaN, 0]}}')
        await link.send_str("{")
        began = time.monotonic()
        for _ in range(500):
            await link.send_json(NOTHING | {"held": ["b"]})
        while ["y"] not in taken:
            await link.send_json(NOTHING | {"held": ["y"]})
            await asyncio.sleep(0.05)
        assert {tuple(it) for it in taken} == {("b",), ("y",)}
        assert len(taken) <= 101 + 100 * (time.monotonic() - began)

    talking(phones, talk)


def test_only_the_link_lets_a_phone_in_and_only_while_there_is_room(phones):
    phones.real_pads = ["pad1", "pad3"]

    async def talk(join, connect):
        assert "Scan the code" in (await join("a guess"))["error"]
        assert (await (await connect(phones.token)).receive()).data == 4001
        first = await join(phones.token)
        phones.locked = True
        assert "locked" in (await join(phones.token))["error"]
        assert await join(first["key"]) == first
        phones.locked = False
        await join(phones.token)
        assert "already four" in (await join(phones.token))["error"]
        assert [it.pad for it in phones.joined] == ["pad2", "pad4"]
        assert "too many" in [await join("a guess") for _ in range(30)][-1]["error"]

    talking(phones, talk)


def test_the_port_closes_when_the_invitation_ends(phones):
    port = int(phones.link.split("/#")[0].rsplit(":", 1)[1])
    assert "in use" in refusal("simulate", "frenzy", "--input", f"phones:127.0.0.1:{port}")
    phones.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


@pytest.mark.parametrize("name", SCENES)
def test_each_scene_gives_a_phone_a_stick_and_buttons_that_can_be_told_apart(name):
    source = phones_for(SCENES[name])
    controls = page_state(source, source.join())["controls"]
    labels = [words for _, words in controls["buttons"]]
    assert controls["sticks"][0][0] == "left" and labels and len(set(labels)) == len(labels)
