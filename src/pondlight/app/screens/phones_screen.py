"""The invitation to phones: its QR code, who has joined, and the host's choices."""

from collections.abc import Callable, Sequence

from pondlight.app.screens.menu_screens import MenuScreen
from pondlight.core.messages import _
from pondlight.inputs.phones import Phones
from pondlight.ui import prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import Choice, Menu
from pondlight.ui.qr_code import draw_qr_code

CODE, MENU, GAP, ROW, HEIGHT = 330, 330, 36, 46, 440


class PhonesScreen(MenuScreen):
    def __init__(self, phones: Phones, choices: Callable[[], Sequence[Choice]]) -> None:
        super().__init__(_("Use phones"), choices(), ROW)
        self._phones, self._choices = phones, choices

    def draw_card(self, canvas: Canvas) -> Rect:
        choices = self._choices()
        if [it.label for it in choices] != [it.label for it in self.menu.items]:
            self.menu = Menu(choices, ROW)
        share = min((canvas.screen.width - 100) / (CODE + GAP + MENU), 1)
        inside = prompts.draw_card(canvas, self.title, share * (CODE + GAP + MENU), HEIGHT, 36)
        left, right = inside.cut_left(share * CODE, share * GAP)
        code, under = left.cut_top(left.width, 10)
        if self._phones.locked:
            canvas.box(code, theme.ROW, 16)
            canvas.text(_("Locked"), code, 34, theme.MUTED, weight=theme.BOLD)
        else:
            draw_qr_code(canvas, self._phones.link, code)
        words = _(
            "Scan this on the same Wi-Fi. If nothing opens, allow Pondlight through the firewall, "
            "and avoid guest networks."
        )
        canvas.paragraph(words, under, 18, theme.MUTED)
        return right._replace(height=self.menu.height)
