"""Who is in a class, how they get in, and what the teacher has approved."""

import re
import secrets
import unicodedata
from datetime import date
from pathlib import Path

from pydantic import BaseModel, Field

from pondlight.classroom.lesson import finished_tank
from pondlight.classroom.marking.hand_ins import CLUTTER
from pondlight.classroom.marking.pupil_names import is_class_name, pupil_name, same_form
from pondlight.core.drawings import folded
from pondlight.core.errors import UserError
from pondlight.core.file_writing import writing
from pondlight.core.messages import _
from pondlight.core.saves import Format
from pondlight.core.text import plain_text
from pondlight.web.server import hashed

OWN_FOLDER = ".class"  # hidden, so that marking passes over it
MOST_PUPILS, LONGEST_NAME, MOST_KEYS, MOST_APPROVED = 60, 40, 6, 2000
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ", 5  # no vowels, so it spells no word
RESERVED = r"(?i)(con|prn|aux|nul|com\d|lpt\d)"  # Windows has no folders of these names
FOR_GOOD = "always"


def new_pin() -> str:
    return f"{secrets.randbelow(10_000):04}"


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))


class Pupil(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(4), pattern=r"^\w+$")
    name: str
    folder: str = Field(pattern=r"^[^./\\:][^/\\:]*$")
    pin: str = Field(default_factory=new_pin)
    claimed: bool = False  # someone has joined under this name, or it has work already
    pin_given: bool = False  # by the teacher, perhaps on a slip, so it must not change by itself
    listed: bool = False  # the teacher gave the name, or has approved it
    hidden: bool = False  # from the projector
    wrong_pins: int = 0
    keys: dict[str, str] = {}  # each device's hashed key, and the day that it works on


class Record(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(4))
    day: str = ""  # on which the code was made
    code: str = ""
    lesson: str = "1"
    pupils: list[Pupil] = []
    approved_names: list[str] = []  # of fish
    refused_names: list[str] = []
    drawings: list[int] = []
    locked: bool = False  # no new name can join
    frozen: bool = False
    show_address: bool = True
    drawing_time: bool = False
    drawings_swim: bool = False


FORMAT = Format("class", 1, Record.model_validate)


class Roster:
    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, folder / OWN_FOLDER / "class.json"
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            self._path.parent.mkdir(mode=0o700, exist_ok=True)
        self.record = record = FORMAT.read(self._path) if self._path.exists() else Record()
        if record.day != (today := date.today().isoformat()):
            record.day, record.code = today, new_code()
            record.frozen = record.drawing_time = record.drawings_swim = False
            record.show_address = True
            for pupil in record.pupils:
                pupil.keys = {key: day for key, day in pupil.keys.items() if day == FOR_GOOD}
                pupil.wrong_pins = 0
        self.store()

    def store(self) -> None:
        FORMAT.write(self._path, self.record.model_dump())

    def by_id(self, number: str) -> Pupil:
        if pupil := next((it for it in self.record.pupils if it.id == number), None):
            return pupil
        raise UserError(_("That pupil is no longer in the class."))

    def by_name(self, name: str) -> Pupil | None:
        """Capitals never matter. Accents matter only where they tell two pupils apart."""
        for form in same_form, lambda it: same_form(folded(it)):
            if found := [it for it in self.record.pupils if form(it.name) == form(name)]:
                return found[0]
        return None

    def by_key(self, key: str) -> Pupil | None:
        return next((it for it in self.record.pupils if hashed(key) in it.keys), None)

    def add(self, name: str, listed: bool) -> Pupil:
        if len(self.record.pupils) >= MOST_PUPILS:
            raise UserError(_("A class can have up to {most} pupils.").format(most=MOST_PUPILS))
        folder = self._folder_for(name)
        claimed = (self.folder / folder).exists()
        self.record.pupils.append(Pupil(name=name, folder=folder, listed=listed, claimed=claimed))
        return self.record.pupils[-1]

    def rename(self, pupil: Pupil, name: str) -> None:
        if any(same_form(it.name) == same_form(name) for it in self._others(pupil)):
            raise UserError(_("There is already a pupil called {name}.").format(name=name))
        old, new = self.folder / pupil.folder, self.folder / self._folder_for(name, pupil)
        with writing(new):
            if old.exists() and new.exists() and not old.samefile(new):
                raise UserError(_("There is already a folder {folder}.").format(folder=new))
            if old.exists():
                old.rename(new)
        pupil.name, pupil.folder, pupil.listed = name, new.name, True

    def admit(self, pupil: Pupil, key: str, for_good: bool) -> None:
        """Let a device open this pupil's work: today, or for good."""
        keys = [*pupil.keys.items(), (hashed(key), FOR_GOOD if for_good else self.record.day)]
        pupil.keys, pupil.claimed, pupil.wrong_pins = dict(keys[-MOST_KEYS:]), True, 0

    def approve_name(self, name: str) -> None:
        others = [it for it in self.record.approved_names if it != name]
        self.record.approved_names = [*others, name][-MOST_APPROVED:]

    def refuse_name(self, name: str) -> None:
        self.record.refused_names = [*self.record.refused_names, name][-MOST_APPROVED:]

    def _others(self, pupil: Pupil | None) -> list[Pupil]:
        return [it for it in self.record.pupils if it is not pupil]

    def _folder_for(self, name: str, own: Pupil | None = None) -> str:
        """Return a name that every system can store, and that marking reads as one pupil's."""
        plain = safe_file_name(name)
        unclear = is_class_name(plain) or re.fullmatch(CLUTTER, plain)
        if unclear or pupil_name(finished_tank(), plain, is_folder=True) != plain:
            plain = ""
        taken = {same_form(it.folder) for it in self._others(own)}
        if plain and same_form(plain) not in taken:
            existing = (it.name for it in self.folder.iterdir() if it.is_dir())
            return next((it for it in existing if same_form(_nfc(it)) == same_form(plain)), plain)
        number = 2 if plain else 1
        while True:
            spare = f"{plain or 'Pupil'} {number}"  # not translated: marking knows this word
            if same_form(spare) not in taken and not (self.folder / spare).exists():
                return spare
            number += 1


def safe_file_name(name: str) -> str:
    kept = (it if it in "'-" or unicodedata.category(it)[0] in "LMN" else " " for it in name)
    plain = " ".join("".join(kept).split()).strip("-")
    return "" if re.fullmatch(RESERVED, plain) else plain


def clean_name(typed: str) -> str:
    name = " ".join(plain_text(_nfc(typed)).replace("\u2019", "'").split())
    if not any(unicodedata.category(it)[0] in "LN" for it in name):
        raise UserError(_("Type a name, with letters in it."))
    if len(name) > LONGEST_NAME:
        words = _('"{name}…" is too long. A name can have up to {most} letters.')
        raise UserError(words.format(name=name[:20], most=LONGEST_NAME))
    return name


def _nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)
