"""The Tab panel: a slider for every setting, while the scene plays on."""

from collections.abc import Callable, Mapping

import pygame
from imgui_bundle import imgui

from pondlight.core.inputs import Point, SettingValue
from pondlight.core.messages import _
from pondlight.core.settings import Declaration, Settings, label
from pondlight.core.stage import SHORT_SIDE
from pondlight.gfx.target import Size, Target
from pondlight.ui import theme
from pondlight.ui.layout import Rect
from pondlight.ui.typeface import FONT_FILE

Action = Callable[[], None]

WIDTH = 420  # points
MOUSE_BUTTONS = {pygame.BUTTON_LEFT: 0, pygame.BUTTON_RIGHT: 1, pygame.BUTTON_MIDDLE: 2}
BOLD_INSTANCE = 5 << 16  # FreeType's way to name one weight of a variable font
COLORS = {
    imgui.Col_.window_bg: theme.CARD,
    imgui.Col_.text: theme.TEXT,
    imgui.Col_.text_disabled: theme.MUTED,
    imgui.Col_.popup_bg: theme.INK,
    imgui.Col_.border: theme.RIM,
    imgui.Col_.frame_bg: theme.ROW,
    imgui.Col_.frame_bg_hovered: theme.RIM,
    imgui.Col_.frame_bg_active: theme.RIM,
    imgui.Col_.button: theme.ROW,
    imgui.Col_.button_hovered: theme.RIM,
    imgui.Col_.slider_grab: (*theme.DEEP_ACCENT[:3], 0.6),
    imgui.Col_.slider_grab_active: (*theme.DEEP_ACCENT[:3], 0.8),
    imgui.Col_.check_mark: theme.ACCENT,
}


class SettingsPanel:
    def __init__(
        self, change: Callable[[str, SettingValue], None], buttons: Mapping[str, Action]
    ) -> None:
        self._change, self._buttons = change, buttons
        self._context = imgui.create_context()
        self._io = imgui.get_io()
        self._io.set_ini_filename("")
        font = imgui.ImFontConfig()
        font.font_no = BOLD_INSTANCE
        self._io.fonts.add_font_from_file_ttf(FONT_FILE, 24, font)
        imgui.backends.opengl3_init("#version 330")
        style = imgui.get_style()
        style.window_rounding, style.frame_rounding, style.grab_rounding = 18, 8, 8
        style.window_padding, style.item_spacing = imgui.ImVec2(18, 14), imgui.ImVec2(10, 8)
        for name, color in COLORS.items():
            style.set_color_(name, imgui.ImVec4(*color))
        self._points_per_unit = 1.0
        self._rect = Rect(0, 0, 0, 0)

    def covers(self, pixel: Point) -> bool:
        x, y = (side * self._points_per_unit for side in pixel)
        return self._rect.holds((x, y)) or self._io.want_capture_mouse

    def notice(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._io.add_mouse_pos_event(*(side * self._points_per_unit for side in event.pos))
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            if event.button in MOUSE_BUTTONS:
                self._io.add_mouse_pos_event(*(side * self._points_per_unit for side in event.pos))
                down = event.type == pygame.MOUSEBUTTONDOWN
                self._io.add_mouse_button_event(MOUSE_BUTTONS[event.button], down)
        elif event.type == pygame.MOUSEWHEEL:
            self._io.add_mouse_wheel_event(event.x, event.y)

    def draw(
        self, target: Target, size: Size, settings: Settings, pace: str, elapsed: float
    ) -> list[Action]:
        """Return what the buttons that were pressed do."""
        scale = min(target.size) / SHORT_SIDE
        width, height = target.size[0] / scale, target.size[1] / scale
        self._points_per_unit = width / size[0]
        self._io.display_size = imgui.ImVec2(width, height)
        self._io.display_framebuffer_scale = imgui.ImVec2(scale, scale)
        self._io.delta_time = max(elapsed, 1e-4)
        imgui.backends.opengl3_new_frame()
        imgui.new_frame()
        imgui.set_next_window_pos((width - WIDTH - 20, 20))
        imgui.set_next_window_size_constraints((WIDTH, 0), (WIDTH, height - 40))
        flags = imgui.WindowFlags_
        imgui.begin(
            _("Settings"), flags=flags.no_title_bar | flags.no_move | flags.always_auto_resize
        )
        declarations = settings.sliders()
        for name, declared in declarations.items():
            self._row(name, declared, getattr(settings, name))
        if imgui.button(_("Reset all")):
            for name, declared in declarations.items():
                self._change(name, declared.default)
        pressed = []
        for title, action in self._buttons.items():
            imgui.same_line()
            if imgui.button(title):
                pressed.append(action)
        imgui.text_disabled(pace)
        corner, extent = imgui.get_window_pos(), imgui.get_window_size()
        self._rect = Rect(corner.x, corner.y, extent.x, extent.y)
        imgui.end()
        imgui.render()
        target.use()
        imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())
        return pressed

    def _row(self, name: str, declared: Declaration, value: SettingValue) -> None:
        imgui.set_next_item_width(0.48 * WIDTH)
        new: SettingValue
        if isinstance(value, bool):
            moved, new = imgui.checkbox(label(name), value)
        elif isinstance(value, str):
            choices = list(dict.fromkeys([*declared.choices, value]))
            moved, index = imgui.combo(label(name), choices.index(value), [*map(_, choices)])
            new = choices[index]
        else:
            flags = imgui.SliderFlags_.no_input | imgui.SliderFlags_.no_round_to_format
            share = declared.share(value)
            moved, share = imgui.slider_float(label(name), share, 0, 1, f"{value:g}", flags)
            new = declared.at_share(share)
        imgui.set_item_tooltip(f"{_(declared.meaning)}\n{declared.allowed}")
        if moved:
            self._change(name, new)

    def release(self) -> None:
        imgui.backends.opengl3_shutdown()
        imgui.destroy_context(self._context)
