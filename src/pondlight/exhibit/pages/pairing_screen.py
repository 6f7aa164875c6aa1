"""The staff menu's screens that pair and unpair phones."""

from functools import partial

from pondlight.app.screens.menu_screens import MenuScreen, NoteScreen
from pondlight.core.messages import _
from pondlight.exhibit.exhibit import Exhibit
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import Choice
from pondlight.ui.qr_code import draw_qr_code

WIDTH, CODE = 520, 290


class PairingScreen(MenuScreen):
    """The code works for as long as this is open, and for one phone."""

    def __init__(self, exhibit: Exhibit) -> None:
        back = Choice(_("Back"), exhibit.kiosk.menus.back, by_hand=False)
        super().__init__(_("Pair a phone"), [back], 46)
        self._exhibit, self._before = exhibit, exhibit.services.phones
        exhibit.requests.append({"pairing": True})

    def draw_card(self, canvas: Canvas) -> Rect:
        services = self._exhibit.services
        height = CODE + 120 + self.menu.height
        inside = prompts.draw_card(canvas, self.title, WIDTH, height, 40)
        top, rest = inside.cut_top(CODE, 10)
        under, rest = rest.cut_top(100, 10)
        square, words = top.centred(CODE, CODE), ""
        if new := {it[0] for it in services.phones} - {it[0] for it in self._before}:
            canvas.box(square, theme.ROW, 16)
            paired = _("Phone {number} is paired").format(number=max(new))
            canvas.text(paired, square.inset(12, 0), 30, theme.ACCENT, weight=theme.BOLD)
            words = _("If that was not your phone, go back and unpair it.")
        elif code := services.pairing_code:
            draw_qr_code(canvas, f"{services.staff_link}#{code}", square)
            words = _("Scan this on the same network, or open {link} and type {code}")
            words = words.format(link=services.staff_link, code=f"{code[:4]}-{code[4:]}")
        canvas.paragraph(words, under.centred(WIDTH - 60, under.height), 24)
        return rest.centred(260, rest.height)

    def close(self) -> None:
        self._exhibit.requests.append({"pairing": False})


def open_phones(exhibit: Exhibit) -> None:
    menus, services = exhibit.kiosk.menus, exhibit.services

    def pair() -> None:
        menus.back()
        menus.push(PairingScreen(exhibit))

    def unpair(*numbers: int) -> None:
        exhibit.requests.extend({"unpair": number} for number in numbers)
        menus.back()
        menus.push(NoteScreen(_("Unpaired"), _("It can no longer use the staff page."), [back]))

    back, choices = Choice(_("Back"), menus.back, by_hand=False), {}
    if services.staff_link:
        choices[_("Pair a phone")] = pair
    for number, since, owner in services.phones:
        label = _("Unpair phone {number} ({whose})").format(number=number, whose=owner or since)
        choices[label] = partial(unpair, number)
    rows = [*(Choice(label, act, by_hand=False) for label, act in choices.items()), back]
    if services.staff_link:
        menus.push(MenuScreen(_("Staff page"), rows))
    elif exhibit.programme.staff_page:
        menus.push(NoteScreen(_("Staff page"), _("It cannot be served. See the faults."), rows))
    else:
        note = _("To have one, put staff_page = true at the top of the show's file.")
        menus.push(NoteScreen(_("Staff page"), note, rows))
