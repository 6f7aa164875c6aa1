import numpy as np
import pytest
from PIL import Image

from pondlight import Screen, Trails, gradient

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


@pytest.fixture
def drawn(gpu, tmp_path):
    """Draws on a screen of 200 by 100, and returns its pixels by x and then y."""
    screen = Screen(gpu, (200, 100), tmp_path)

    def draw(how, pixels=(200, 100)):
        screen.begin(target := gpu.layer(pixels), 1.5)
        screen.clear()
        how(screen)
        screen.finish()
        return target.read().swapaxes(0, 1).astype(int)

    return draw


def at(picture, *places):
    return [tuple(picture[place]) for place in places]


@pytest.mark.parametrize(
    "red", ["red", " Red ", "#f00", "#FF0000", "ff0000", (255, 0, 0), np.array([255.0, 0, 0, 255])]
)
def test_a_colour_is_a_name_a_code_or_numbers(drawn, red):
    assert at(drawn(lambda it: it.circles((50, 50), 10, red)), (50, 50), (62, 50)) == [RED, BLACK]


def test_each_circle_may_have_its_own_size_and_colour(drawn):
    places = [(30, 50), (100, 50), (170, 50)]
    for colors in ["red", GREEN, "#00f"], gradient([0, 0.5, 1], "red", "lime", "blue"):
        picture = drawn(lambda it, colors=colors: it.circles(places, [5, 10, 20], colors))
        assert at(picture, *places) == [RED, GREEN, BLUE]
        assert picture.sum(axis=(0, 1)) / 255 == pytest.approx(
            np.pi * np.array([25, 100, 400]), 0.03
        )


def test_positions_fill_a_window_of_any_shape_and_circles_stay_round(drawn):
    covered = drawn(lambda it: it.circles((150, 75), 10), pixels=(200, 400))[..., 0] > 127
    xs, ys = covered.nonzero()
    assert (xs.min(), xs.max(), ys.min(), ys.max()) == (140, 159, 290, 309)


def test_lines_fan_out_from_one_start_and_trails_fade_but_do_not_cross_a_wrap(drawn):
    picture = drawn(lambda it: it.lines((10, 10), [(190, 10), (90, 90)], 4, ["red", "blue"]))
    assert at(picture, (100, 10), (50, 50), (100, 50)) == [RED, BLUE, BLACK]
    trails = Trails(0.25)
    for step in range(16):
        trails.add([(20 + 10 * step, 30), (100, 900 if step < 12 else 70)])
    picture = drawn(lambda it: it.trails(trails, 8))
    assert picture[165, 30, 0] > picture[95, 30, 0] > picture[45, 30, 0] > 0
    assert picture[100, 70, 0] > 0 == picture[100, 90, 0]


def test_nothing_to_draw_is_no_mistake(drawn):
    def nothing(screen):
        for none in None, [], np.zeros((0, 2)):
            screen.circles(none, color=gradient([], "red", "blue"))
            screen.lines(none, none)
            screen.fish(none, none)
            screen.text("hello", none)
        screen.trails(Trails())

    assert not drawn(nothing).any()


def test_a_misspelt_colour_is_told_before_there_is_anything_to_draw(drawn):
    with pytest.raises(ValueError, match="gold"):
        drawn(lambda screen: screen.circles([], color="glod"))


def test_a_fish_faces_the_way_it_swims_and_may_be_in_the_aquarium(drawn):
    right, left = (drawn(lambda it, v=v: it.fish((100, 50), (v, 0), 90, "red")) for v in (9, -9))
    head_x = [(it[..., 2].argmax() // 100) for it in (right, left)]  # the palest part is its head
    assert head_x[0] > 110 and head_x[1] < 90
    assert right[100, 50, 0] > 2 * right[100, 50, 2]
    tank = drawn(lambda it: (it.aquarium(), it.fish((100, 50), size=90, color="red")))
    assert tank[100, 50, 0] > 150 > tank[100, 15, 0] and tank[100, 15, 1] > 100


@pytest.mark.parametrize(
    ("line", "latin_is_left"),
    [
        ("مرحبا بكم HHH", True),
        ("שלום לכם HHH", True),
        ("HHH مرحبا بكم", True),
        ("A مرحبا HHH", False),
    ],
)
def test_a_line_runs_the_way_of_its_first_letter(drawn, line, latin_is_left):
    def left_end(words):
        return drawn(lambda it: it.text(words, (5, 50), 20, align="left"))[:40, :, 0]

    assert (np.abs(left_end(line) - left_end("HHH")).mean() < 4) == latin_is_left


def test_text_is_placed_by_its_middle_or_an_end(drawn):
    def span(align):
        xs = drawn(lambda it: it.text(1234, (100, 50), 20, align=align)).any(axis=(1, 2)).nonzero()
        return xs[0].min(), xs[0].max()

    assert abs(span("left")[0] - 100) < 4 > abs(span("right")[1] - 100)
    assert abs(sum(span("center")) - 200) < 4


def test_pictures_keep_their_transparency_and_turn(drawn, tmp_path):
    picture = Image.new("RGBA", (40, 20), (0, 255, 0, 0))
    picture.paste((255, 0, 0, 255), (0, 0, 20, 20))
    picture.save(tmp_path / "flag.png")
    seen = drawn(lambda it: it.pictures("flag.png", [(50, 50), (150, 50)], 60, angle=[0, 90]))
    assert at(seen, (35, 50), (65, 50), (150, 35), (150, 65)) == [RED, BLACK, RED, BLACK]


def test_rectangles_turn_and_polygons_may_bend_inwards(drawn):
    seen = drawn(lambda it: it.rectangles([(50, 50), (150, 50)], (60, 20), "red", angle=[0, 90]))
    assert at(seen, (75, 50), (50, 75), (175, 50), (150, 75)) == [RED, BLACK, BLACK, RED]
    vee = [(10, 10), (50, 60), (90, 10), (50, 150)]
    seen = drawn(lambda it: it.polygons([vee, np.add(vee, (100, 0))], ["red", "blue"]))
    assert at(seen, (50, 80), (50, 30), (150, 80)) == [RED, BLACK, BLUE]
    assert at(drawn(lambda it: it.polygons(vee, "red")), (50, 80)) == [RED]


def test_an_array_is_a_picture(drawn):
    pixels = np.repeat([[RED, BLUE]], 8, axis=1)
    assert at(drawn(lambda it: it.pictures(pixels, (100, 50), 160)), (40, 50), (160, 50)) == [
        RED,
        BLUE,
    ]


def test_a_trail_outlasts_a_newcomer_and_can_be_cut(drawn):
    trails = Trails(0.25)
    for step in range(16):
        if step == 10:
            trails.restart([1])
        trails.add([(20 + 10 * step, y) for y in (20, 50, 80)[: 2 + (step > 12)]])
    assert drawn(lambda it: it.trails(trails, 8))[75, [20, 50, 80], 0].astype(bool).tolist() == [
        1,
        0,
        0,
    ]


def test_a_colour_from_0_to_1_gets_a_note(drawn, capsys):
    drawn(lambda it: it.clear((1.0, 0.5, 0.2)))
    assert "0 to 255" in capsys.readouterr().err


def test_a_shader_is_given_its_values_and_the_time(drawn, tmp_path):
    code = """vec4 shade(vec2 at) {
        float near = distance(at, spots[spots_count - 1]) < reach ? 1.0 : 0.0;
        return vec4(tint * near, time / 1.5);
    }"""
    (tmp_path / "spot.frag").write_text(code)
    values = {"spots": [(0, 0), (150, 20)], "reach": 10, "tint": (0, 0, 1)}
    for given in code, "spot.frag":
        picture = drawn(lambda it, given=given: it.shader(given, **values))
        assert at(picture, (150, 20), (150, 80), (2, 2)) == [BLUE, BLACK, BLACK]
