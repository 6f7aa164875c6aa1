"""Names in other scripts, judged by the ink that they leave."""

import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from pondlight.ui import typeface


def ink(text, weight=600):
    """Return the line's ink, with no margins."""
    picture = typeface.rasterise(text, 64, weight)
    return np.asarray(picture.crop(picture.getbbox()))


def place_of(part, text):
    """Return how far along a line a part's own picture lies, from 0 to 1, or None."""
    line = np.pad(ink(text), 8)
    fits = cv2.matchTemplate(line, ink(part), cv2.TM_CCOEFF_NORMED)
    _, best, _, (x, _) = cv2.minMaxLoc(fits)
    return (x + ink(part).shape[1] / 2) / line.shape[1] if best > 0.9 else None


def blots(text):
    return cv2.connectedComponents(np.uint8(ink(text) > 127))[0] - 1


def test_arabic_letters_join_unless_they_are_kept_apart():
    assert blots("محمد") == 1
    assert blots("\u200c".join("محمد")) == 4


def test_arabic_reads_from_the_right_and_its_numbers_from_the_left():
    name = "محمد 47 سعد"
    assert place_of("سعد", name) < place_of("47", name) < place_of("محمد", name)
    assert place_of("74", name) is None


def test_brackets_round_arabic_face_inwards():
    assert place_of("(", "(محمد)") < 0.2 and place_of(")", "(محمد)") > 0.8


def test_our_sentence_keeps_its_order_when_it_starts_with_a_name():
    assert place_of("محمد", "محمد wins!") < place_of("wins!", "محمد wins!")


def test_a_short_i_goes_before_its_consonant_and_a_long_one_after():
    def lower_half(text):
        picture = typeface.rasterise(text, 64, 600)
        return np.asarray(picture.crop((0, picture.height // 2 - 6, *picture.size)))[:30]

    def consonant_at(text):
        return cv2.matchTemplate(lower_half(text), lower_half("क"), cv2.TM_CCOEFF).max(0).argmax()

    assert consonant_at("कि") > 10 and consonant_at("की") < 3


def test_devanagari_consonants_fuse():
    assert typeface.text_width("क्ष", 64, 600) < 0.75 * typeface.text_width("कष", 64, 600)


@pytest.mark.parametrize("weight", [600, 800])
def test_latin_beside_another_script_is_nunito_at_its_weight(weight):
    alone, mixed = ink("Here comes", weight), typeface.rasterise("Here comes प्रिया", 64, weight)
    start = mixed.crop(
        (0, 0, round(typeface.text_width("Here comes", 64, weight)) + 2, mixed.height)
    )
    assert np.array_equal(start.crop(start.getbbox()), alone)


@pytest.mark.parametrize("names", [("علي", "عمر"), ("राम", "रवि"), ("李明", "王芳")])
def test_each_script_of_a_mixed_name_has_letters_and_not_boxes(names):
    if names[0] == "李明" and not any(Path("/usr/share/fonts").rglob("*CJK*")):
        pytest.skip("needs a system font for Chinese")
    assert not np.array_equal(*(ink(f"Ali مريم प्रिया {name}") for name in names))


def test_deep_tails_are_not_cut_off():
    assert blots("علي") == 3
    assert ink("علي").shape[0] > 1.1 * 64


def test_wrapping_keeps_marks_and_conjuncts_with_their_letters():
    assert typeface.wrap("क्षत्रियकि", 30, 600, 1) == ["क्ष", "त्रि", "य", "कि"]
    assert typeface.wrap("مُحَمَّد", 30, 600, 1) == ["مُ", "حَ", "مَّ", "د"]


def test_latin_text_does_not_load_the_shaper():
    code = (
        "import sys, pondlight.app.window.app; from pondlight.ui import typeface;"
        "typeface.rasterise('Zoe\\u0308, ¿qué? Straße œuf…', 20, 600);"
        "sys.exit('matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
