"""A game's choices can be read and clicked."""

import pytest
from helpers import start
from playing import click

from pondlight.ui.canvas import Canvas


def drawn(app, monkeypatch):
    """Return the place of each line of text in a frame."""
    places, text = {}, Canvas.text

    def keep(canvas, line, rect, *arguments, **options):
        places[line] = rect
        text(canvas, line, rect, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Canvas, "text", keep)
        app.draw(0.1)
    return places


@pytest.mark.parametrize(
    ("scene", "choice"), [("frenzy", "Gentle"), ("odd-one-out", "No bot"), ("dominion", "Map")]
)
def test_in_a_full_lobby_notices_take_turns_under_the_choices(play, monkeypatch, scene, choice):
    app = play(config=start(scene).config)
    click(app, 5, 100)
    app.frame(0.1)
    app.hud.notices.clear()
    app.hud.say("First"), app.hud.say("Second")
    places = drawn(app, monkeypatch)
    (button,) = [rect for line, rect in places.items() if line.startswith(choice)]
    assert "Second" not in places and places["First"].y > max(button.bottom, 650)
    for _second in range(9):
        app.draw(1)
    assert "Second" in drawn(app, monkeypatch)


@pytest.mark.parametrize(
    ("row", "phase"),
    [("Learn to play", "tutorial"), ("Just start", "countdown"), ("Puzzles", "puzzle")],
)
def test_a_click_on_a_row_of_cubeds_title_does_what_it_says(play, monkeypatch, row, phase):
    app = play(config=start("cubed").config)
    (x, y), scale = drawn(app, monkeypatch)[row].middle, min(app.display.target.size) / 720
    click(app, round(x * scale), round(y * scale))
    app.frame(0.1)
    assert app.runner.session.world.phase == phase
