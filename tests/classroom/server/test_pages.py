"""Pupils and a teacher, in real Chromium, on a plain-http name."""

import csv
import io
import os
import re
import signal
from contextlib import closing

import photos
import pytest
from a_class import RunningClass
from browser import LAPTOP, PHONE, TABLET, address, audit, chromium, click, device, pixels, tab_to
from drawing_tools import colour_of
from helpers import pondlight, wait_for
from playwright.sync_api import expect

from pondlight.classroom.lesson import find_lesson
from pondlight.classroom.server.options import Options
from pondlight.classroom.server.process import Server
from pondlight.core import drawings

MARKUP = "<img src=x onerror=alert(1)>"
# A browser that draws in software can stand still for longer than one speech bubble lasts.
KEEPS_TALKING = """
def every_second():
    if my_fish.health > 40:
        my_fish.say("Yum!")
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def new_page(browser):
    faults, pages = [], []

    def opened(link, *size, **options):
        pages.append(page := device(browser, *size, faults=faults, **options))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.goto(link)
        return page

    yield opened
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture
def served(tmp_path):
    with closing(RunningClass(tmp_path / "7B")) as running:
        yield running


def join(page, name):
    """Return the PIN."""
    page.locator("#name").fill(name)
    click(page, "Join")
    pin = page.locator("#new-pin:visible").inner_text()
    click(page, "I have written it down")
    expect(page.locator("textarea")).to_be_editable()
    return pin


def retype(page, old, new):
    select = "(area, old) => area.setSelectionRange(area.value.indexOf(old), "
    page.locator("textarea").focus()
    page.locator("textarea").evaluate(select + "area.value.indexOf(old) + old.length)", old)
    page.keyboard.insert_text(new)


def is_on_screen(page, name):
    box, size = page.locator(name).bounding_box(), page.viewport_size
    inside = box["x"] + box["width"] <= size["width"] and box["y"] + box["height"] <= size["height"]
    return inside and min(box["width"], box["height"]) > 100


def test_a_pupil_does_a_lesson_and_the_teacher_approves_and_marks_it(served, new_page):
    teacher = new_page(address(served, f"/teacher#{served.teacher_key}"))
    click(teacher, "Paste a class list")
    audit(teacher)
    teacher.locator("textarea").fill(f"Surname\tFirst name\nMüller\tZoë\n=1+1\t\n\t{MARKUP}\n")
    click(teacher, "Add these pupils")
    expect(teacher.locator("#count")).to_have_text("0 of 3 here")
    assert "#" not in teacher.url

    pupil = new_page(address(served))
    assert pupil.evaluate("isSecureContext") is False
    pupil.locator("#code").fill("AAAAA")
    click(pupil, "Next")
    expect(pupil.get_by_role("alert").first).to_contain_text("not the class code")
    audit(pupil)
    pupil.locator("#code").fill(" ".join(served.code.lower()))
    click(pupil, "Next")
    expect(pupil.locator("#names button")).to_have_text([MARKUP, "=1+1", "Zoë Müller"])
    audit(pupil)
    click(pupil, "Zoë Müller")
    click(pupil, "I have written it down")
    expect(pupil.locator("#lesson")).to_contain_text("Give your fish a baby")
    expect(pupil.locator(".labels")).to_have_text("Nobody")
    for size in TABLET, (1024, 700), (1366, 650):
        pupil.set_viewport_size({"width": size[0], "height": size[1]})
        assert all(is_on_screen(pupil, it) for it in ("#lesson", "#editor", "#tank", "#goals"))

    def magenta():
        red, green, blue = pixels(pupil.locator("canvas")).transpose(2, 0, 1)
        return ((red > green + 90) & (blue > green + 90)).mean()

    assert magenta() < 0.001 and pixels(pupil.locator("canvas"))[..., 1].mean() > 80  # water
    retype(pupil, "size = 3", "size = 9")
    retype(pupil, "grey", "magenta")
    retype(pupil, '"Nobody"', "\u201c<b>Fin</b>\u201d")  # as a tablet would curl the quotes
    expect(pupil.locator(".labels")).to_have_text("<b>Fin</b>")
    wait_for(lambda: magenta() > 0.004)

    retype(pupil, "speed = 2", "speed = fast")
    pupil.keyboard.press("Control+s")
    expect(pupil.locator("#editor .wrong")).to_have_text("speed = fast")
    expect(pupil.locator("#mistake")).to_contain_text("Line 8")
    audit(pupil)
    expect(teacher.locator(".stuck time + *, .stuck:has(time)")).to_contain_text("Line 8")
    audit(teacher)
    click(pupil, "Undo")
    expect(pupil.locator("#mistake")).to_be_empty()
    retype(pupil, "speed = 2", "speed = 5")
    pupil.keyboard.press("Control+End")
    pupil.keyboard.type('if size > 1:\nbaby_size = size / 2\n\nbaby = Fish("Jo", baby_size)\n')
    expect(pupil.locator("#goals-title")).to_have_text("All done. Well swum!")
    work = served.folder / "Zoë Müller/lesson_1.py"
    assert "1:\n    baby_size = size / 2\n\nbaby = Fish" in work.read_text()

    click(teacher, "✓ <b>Fin</b> (Zoë Müller's fish)")
    expect(teacher.locator("#to-approve")).to_be_hidden()
    expect(teacher.locator(".ticks .met")).to_have_count(5)
    click(teacher, "Freeze all screens")
    expect(pupil.get_by_text("Eyes to the front")).to_be_visible()
    audit(pupil)
    pupil.keyboard.type("frozen")
    click(teacher, "Unfreeze the screens")
    assert "frozen" not in pupil.locator("textarea").input_value()

    with teacher.expect_download() as download:
        click(teacher, "Download the marks")
    content = download.value.path().read_bytes()
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert content.startswith(b"\xef\xbb\xbf") and [row[:3] for row in rows[1:]] == [
        [MARKUP, "", "0"],
        ["'=1+1", "", "0"],
        ["Zoë Müller", "<b>Fin</b>", "5"],
    ]
    checked = list(csv.reader(io.StringIO(pondlight("learn", "check", 1, served.folder).stdout)))
    assert checked == [rows[0], rows[3]]
    pupil.locator("textarea").fill("")
    expect(teacher.locator(".stuck:has(time)")).to_contain_text("empty")
    wait_for(lambda: pupil.wait_for_timeout(50) or len(list(work.parent.glob("*.py"))) == 2)
    assert list(csv.reader(io.StringIO(served.teach("marks")["csv"])))[3][2] == "5"
    click(pupil, "Undo")
    wait_for(lambda: pupil.wait_for_timeout(50) or list(work.parent.glob("*.py")) == [work])

    click(teacher, "Zoë Müller")
    click(teacher, "Read on, before you show it")
    audit(teacher)
    expect(teacher.locator("#end-spotlight")).to_be_hidden()
    click(teacher, "Close")
    click(teacher, "Notes and solution")
    expect(teacher.locator("#sheet")).to_contain_text("A solution")
    audit(teacher)
    click(teacher, "Close")

    teacher.locator("#lesson").select_option("2")
    expect(pupil.locator("#editor .lines")).to_contain_text('Fish("<b>Fin</b>", size=9')
    expect(pupil.locator("#lessons option")).to_have_count(2)


def test_no_typing_is_lost_to_a_kill_a_reload_or_another_device(served, new_page):
    pupil = new_page(address(served, f"/?code={served.code}"))
    pin, work = join(pupil, "Asha"), served.folder / "Asha/lesson_1.py"
    os.kill(served.server_pid(), signal.SIGKILL)  # which comes back by itself
    retype(pupil, "Nobody", "One")
    expect(pupil.locator(".labels")).to_have_text("One")

    served.kill()
    retype(pupil, "One", "Two")
    expect(pupil.locator("#saved")).to_have_text("Kept on this device")
    pupil.goto("about:blank")
    served.start()
    pupil.goto(address(served))
    expect(pupil.locator(".labels")).to_have_text("Two")
    assert '"Two"' in work.read_text()
    pupil.goto("about:blank")

    phone = new_page(address(served, f"/?code={served.code}"), PHONE, has_touch=True)
    phone.locator("#name").fill("asha ")
    click(phone, "Join")
    phone.locator("#pin").fill(f"{(int(pin) + 1) % 10_000:04}")
    click(phone, "Open my work")
    expect(phone.locator("#join-error")).to_contain_text("not the right PIN")
    audit(phone)
    click(phone, "I don't know my PIN")
    served.teach("let_in", id=phone.locator("#ask-number:visible").inner_text())
    expect(phone.locator("#editor .lines")).to_contain_text('"Two"')
    phone.locator("textarea").fill("")
    wait_for(lambda: phone.wait_for_timeout(50) or not work.read_text())
    click(phone, "Earlier")
    expect(phone.locator("#version-text")).to_contain_text('"Two"')
    audit(phone)
    click(phone, "Bring this one back")
    wait_for(lambda: phone.wait_for_timeout(50) or '"Two"' in work.read_text())

    click(phone, "Asha")
    click(phone, "Sign out")
    expect(phone.get_by_text("Who are you?")).to_be_visible()


def test_drawings_from_a_page_and_a_photo_wait_for_the_teacher(served, new_page, tmp_path):
    child = new_page(address(served, f"/?code={served.code}"), TABLET, has_touch=True)
    child.get_by_text("I only want to send a drawing").click()
    click(child, "I've finished")
    expect(child.locator("#toast")).to_contain_text("Colour your fish in first")
    click(child, "Shark")
    expect(child.locator("#paper canvas")).to_have_attribute("width", "768")
    audit(child)
    click(child, "Red")
    child.locator("#paper canvas").tap()
    click(child, "I've finished")
    click(child, "Turn it")
    child.locator("#artist").fill(MARKUP)
    click(child, "Send it to the tank")
    click(child, "Make another")

    (tmp_path / "notes.jpg").write_text("no photo")
    child.locator("#photo").set_input_files(tmp_path / "notes.jpg")
    expect(child.locator("#toast")).to_contain_text("photo")
    photos.scan(photos.signed_sheet(color=photos.BLUE)).save(tmp_path / "sheet.jpg")
    child.locator("#photo").set_input_files(tmp_path / "sheet.jpg")
    expect(child.locator("#signature")).to_be_visible()
    audit(child)
    click(child, "Send it to the tank")
    expect(child.get_by_text("Sent!")).to_be_visible()
    assert drawings.newest() == []

    teacher = new_page(address(served, f"/teacher#{served.teacher_key}"))
    expect(teacher.get_by_label("Artist").first).to_have_value(MARKUP)
    audit(teacher)
    teacher.get_by_label("Artist").first.fill("Mo")
    for left in 1, 0:
        click(teacher, "Approve")
        expect(teacher.locator("#waiting > div")).to_have_count(left)
    first, second = (drawings.FORMAT.read(drawings.path_of(it)) for it in drawings.newest())
    assert (first.name, colour_of(first.picture), first.signature) == ("Mo", "red", None)
    assert first.picture.height > first.picture.width  # as it was turned
    assert colour_of(second.picture) == "blue" and second.signature


def test_the_desktop_lesson_has_the_same_page(new_page, work):
    options = Options(work, find_lesson("3"), "127.0.0.1", 0, alone=True)
    with closing(Server(options)) as server:
        stranger = new_page(server.started.pupils_link.partition("#")[0])
        expect(stranger.locator("#ended")).to_be_visible()
        audit(stranger)
        page = new_page(server.started.pupils_link)
        expect(page.locator(".labels")).to_contain_text("Bubbles")
        solution = find_lesson("3").solution.replace("- 10", "- 0") + KEEPS_TALKING
        (work / "lesson_3.py").write_text(solution)  # by another editor
        expect(page.locator("#score")).to_have_text("4 of 4")
        assert page.locator("textarea").input_value() == solution
        expect(page.locator(".labels")).to_have_text("Bubbles 40")
        page.locator("canvas").click()
        expect(page.locator(".labels .said")).to_have_text("Yum!")
    assert [it.name for it in work.iterdir()] == ["lesson_3.py"]


def test_a_pupil_works_in_spanish_by_keyboard_in_a_german_class(tmp_path, new_page):
    with closing(RunningClass(tmp_path / "7B", "--lesson", 3, LANGUAGE="de")) as served:
        teacher = new_page(address(served, f"/teacher#{served.teacher_key}"))
        pupil = new_page(address(served, f"/?code={served.code}"))
        expect(pupil.get_by_text("Wer bist du?")).to_be_visible()
        tab_to(pupil, "#join select")
        for key in "ArrowUp", "ArrowUp", "Enter":  # past French
            pupil.keyboard.press(key)
        expect(pupil.get_by_text("¿Quién eres?")).to_be_visible()
        assert pupil.locator("html").get_attribute("lang") == "es"
        tab_to(pupil, "#name")
        pupil.keyboard.type("Inés\n")
        expect(pupil.get_by_role("button", name="Ya lo he apuntado")).to_be_focused()
        pupil.keyboard.press("Enter")
        expect(pupil.locator("#lesson .create")).to_contain_text("tres bolitas en fila")
        expect(pupil.locator("#editor .lines")).to_contain_text("# Lección 3: Hora de comer")

        tab_to(pupil, "#tank canvas")
        expect(pupil.locator(".labels")).to_contain_text("Bubbles")
        for key in ["ArrowLeft"] * 10 + ["Space"]:
            pupil.keyboard.press(key)
        expect(pupil.locator("#printed")).to_contain_text("25 50")

        retype(pupil, '"orange"', '"azul clarro"')
        expect(pupil.locator("#mistake")).to_contain_text('No existe "azul clarro" como color')
        retype(pupil, "clarro", "claro")
        retype(pupil, "20, 0", "x, y")
        expect(pupil.locator("#goals .met")).to_contain_text("Cae una bolita donde haces clic")
        expect(teacher.locator("#goals")).to_contain_text("Futter fällt, wo du klickst 1 geschafft")

        pupil.goto(address(served, "/draw"))
        tab_to(pupil, "[aria-label=Rojo]")
        pupil.keyboard.press("Enter")
        tab_to(pupil, "#paper canvas")
        pupil.keyboard.down("Space")
        pupil.keyboard.press("ArrowRight")
        pupil.keyboard.up("Space")
        tab_to(pupil, "#finished")
        pupil.keyboard.press("Enter")
        expect(pupil.get_by_text("¿Nada hacia aquí?")).to_be_visible()


# Lists the words that can be seen, apart from code, and what is too small for its words.
SHOWN = """() => {
  const all = [...document.body.querySelectorAll("*")].filter((it) => it.checkVisibility());
  const exempt = "code, pre, .code, .language, .labels, #folder, #address, #class, style";
  const ours = all.filter((it) => !it.closest(exempt));
  const own = (it) => [...it.childNodes].filter((n) => n.nodeType === 3).map((n) => n.data);
  const words = ours.flatMap((it) => [...own(it), it.ariaLabel, it.title, it.placeholder, it.alt]);
  const edge = (it) => it.getBoundingClientRect().right;
  const cut = (it) => it.scrollWidth > it.clientWidth + 1 || edge(it) > innerWidth + 1;
  const labels = ours.filter((it) => it.matches("button, .button, h1, h2, label, th, #saved"));
  const worded = labels.filter((it) => it.textContent.trim() && !it.closest(".unseen"));
  const clipped = worded.filter(cut);
  return [words.filter(Boolean).join(" "), clipped.map((it) => it.textContent)];
}"""


def test_no_text_on_the_pages_is_unmarked_or_clipped_in_a_long_language(tmp_path, new_page):
    def look(page, ready, *sizes):
        expect(page.locator(ready).first).to_be_visible()
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            words, clipped = page.evaluate(SHOWN)
            english = set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", words)) - {"Asha", "Nobody"}
            assert len(words) > 50 and (english, clipped) == (set(), []), (ready, width)

    with closing(RunningClass(tmp_path / "7B", LANGUAGE="pseudo")) as served:
        sizes = LAPTOP, TABLET, PHONE
        page = new_page(address(served, f"/?code={served.code}"))
        look(page, "#name", *sizes)
        page.locator("#name").fill("Asha")
        page.keyboard.press("Enter")
        look(page, "#new-pin", *sizes)
        page.keyboard.press("Enter")
        look(page, "#goals li", *sizes)
        for path, ready in ("/draw", "#colours button"), ("/lab", "#questions button"):
            page.goto(address(served, path))
            look(page, ready, *sizes)
        page.goto(address(served, f"/teacher#{served.teacher_key}"))
        look(page, "#pupils button", *sizes)
