"""Text for a spreadsheet's cell, which must stay text when the table is opened."""

import re
import unicodedata

from pondlight.core.text import plain_text

# A spreadsheet reads months and truth values in its user's language.
# not translated
_MONTHS = """
    january february march april may june july august september october november december
    januar februar märz mai juni juli oktober dezember januari februari maart mrt mei augustus
    janvier février mars avril juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro
"""
_TRUTHS = "true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|falso|vero|waar|onwaar"
# The words of "1e5", "5 pm" and "2026-05-01T10:00", and any month from its third letter on.
_WORDS_IN_VALUES = {"e", "t", "a", "p", "am", "pm"} | {
    month[:end] for month in _MONTHS.split() for end in range(3, len(month) + 1)
}


def text_cell(text: str) -> str:
    """Put an apostrophe before what would be read as a formula, number, date or truth value."""
    text = " ".join(plain_text(text).split())
    text = re.sub(r';(?=[\s"]*[=+@-])', ";'", text)  # where ; parts the cells
    return f"'{text}" if _is_value(unicodedata.normalize("NFKC", text).lower()) else text


def _is_value(text: str) -> bool:
    if re.match(rf"[=+@-]|#[a-z/0]+[!?]$|#n/a$|({_TRUTHS})$", text):
        return True
    if not re.search(r"\d", text) or re.fullmatch(r"[etap]m?\W*\d+", text):  # as in the seat "A1"
        return False
    return all(word in _WORDS_IN_VALUES for word in re.findall(r"[^\W\d]+", text))
