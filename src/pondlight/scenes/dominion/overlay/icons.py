"""The game's icons."""

from pondlight.ui.seat_marks import MARKS
from pondlight.ui.stamps import HEART, STAR, Icons

_SWORD = "fill 18 2 17.5 7 9.5 14 6 10.5 13 2.5; line 2.6 3.5 10 10 16.5; line 2.8 7 13 3 17"
_PICK = "line 2.8 13 7 3.5 16.5; fill 4 3 10 2 15.5 4.5 18 10 17 16 14.5 10.5 12.5 7.5 9.5 5.5"
_EYE = "fill 1 10 5 5.5 10 4 15 5.5 19 10 15 14.5 10 16 5 14.5; -dot 4 10 10; dot 2.2 10 10"
_SHIELD = "fill 10 1.5 17.5 4 17 11 14.5 15.5 10 18.8 5.5 15.5 3 11 2.5 4"
ICONS = {
    "idle": "dot 2 4 10; dot 2 10 10; dot 2 16 10",
    "worker": _PICK,
    "scavenge": _PICK,
    "fighter": _SWORD,
    "fight": _SWORD,
    "workers": "dot 3 5.5 6; dot 3 14.5 6; line 7 5.5 14 5.5 15; line 7 14.5 14 14.5 15",
    "fighters": "line 3 3 3 17 17; line 3 17 3 3 17; line 2 2 12 8 18; line 2 18 12 12 18",
    "carry": "fill 5.5 3 14.5 3 19 8 10 18.5 1 8; -line 1 1 8 19 8",
    "fetch": STAR,
    "build": "line 3 11 9 3.5 16.5; fill 6 5.5 10.5 1 19 9.5 14.5 14",
    "search": "dot 6.8 8.3 8.3; -dot 4 8.3 8.3; line 3.4 13.5 13.5 17.2 17.2",
    "flee": "line 3.8 6 3.5 6 11; dot 2.2 6 16.5; line 3.8 14 3.5 14 11; dot 2.2 14 16.5",
    "hide": "line 5.5 10 4.5 10 15.5; line 5.5 4.5 10 15.5 10",
    "change": "line 2.8 3 6 13 6; fill 12 1 19 6 12 11; line 2.8 7 14 17 14; fill 8 9 1 14 8 19",
    "chase": "line 3.2 3.5 4 9 10 3.5 16; line 3.2 11 4 16.5 10 11 16",
    "hunt": "dot 7.4 10 10; -dot 5 10 10; dot 2.2 10 10; line 2 10 1.5 10 4; line 2 10 16 10 18.5;"
    " line 2 1.5 10 4 10; line 2 16 10 18.5 10",
    "attack": "dot 6.6 8.5 12; line 3.6 11 9 13.3 6.3; line 1.4 13 6.5 16 3.5; dot 2 16.8 3",
    "defend": _SHIELD,
    "patrol": _EYE,
    "free": "dot 6.2 10 7.5; line 5 10 11 10 12.5; line 2 8 17.5 12 17.5",
    "strength": "line 3 3 10 17 10; line 4 5 5.5 5 14.5; line 4 15 5.5 15 14.5",
    "speed": "fill 12.5 1 3.5 11.5 9 11.5 7.5 19 16.5 8 11 8",
    "health": HEART,
    "sight": _EYE,
    "courage": "dot 6 10 12.7; fill 4.2 11 6 5 8 7.5 11 1 15.8 11; -dot 2.4 10 14.5",
    "truce": "line 2.2 4 2.5 4 18; fill 4 2.5 10 2 13 4 18 3.5 18 12 13 12.5 10 10.5 4 11",
    "break": "line 4 4 4 16 16; line 4 16 4 4 16",
    "gift": "fill 2.5 7 17.5 7 17.5 18 2.5 18; dot 2.7 7 4; dot 2.7 13 4; -line 1.6 10 7 10 19;"
    " -line 1.2 2 11 18 11",
    "lab": "fill 7.5 2 12.5 2 12.5 8 18 16.5 17 18.5 3 18.5 2 16.5 7.5 8; line 2 6.5 2.3 13.5 2.3",
    "chip": "line 2.2 10 1.5 10 18.5; line 2.2 2.6 5.8 17.4 14.2; line 2.2 2.6 14.2 17.4 5.8;"
    " dot 3.6 10 10; -dot 1.6 10 10",
    "nap": "line 2.6 2 8 11 8 2 18 11 18; line 1.8 12.5 2 18 2 12.5 8 18 8",
    "dazed": "dot 8.6 10 10; -dot 6.2 10 10; dot 4.2 10 10; -dot 1.8 10 10; -line 2.6 10 10 19 6",
    "point": "line 4.5 10 3.5 10 16.5; line 4.5 3.5 10 16.5 10",
    "power": "fill 10 0.5 12.2 7.8 19.5 10 12.2 12.2 10 19.5 7.8 12.2 0.5 10 7.8 7.8;"
    " dot 1.7 16.5 3.5; dot 1.7 3.5 16.5",
    "fortify": "dot 3.8 10 4.3; line 2 10 6 10 18; line 2.2 6 10.5 14 10.5; line 2.2 5 14 15 14;"
    " line 2.2 4 17.8 16 17.8",
    "stink": "dot 4.5 5.5 9; dot 5.5 11 7; dot 4 15.5 10; dot 1.6 6 16.5; dot 1.6 11 17.5;"
    " dot 1.6 15.5 16.5",
    "tonic": HEART,
    "balloon": "dot 6.8 10 7.3; fill 5 11.5 15 11.5 11.8 15 8.2 15;"
    " fill 7.5 16.2 12.5 16.2 12 19.5 8 19.5",
    "crown": "fill 1 4.5 6 10 10 2.5 14 10 19 4.5 17 17 3 17",
    **MARKS,
    "pointer": "fill 2 2 18 8 11.5 11.5 8 18; line 1.6 2 2 18 8 11.5 11.5 8 18 2 2",
    "arrow": "fill 10 18.5 2 9 7 9 7 2 13 2 13 9 18 9",
}
SHEET = Icons(ICONS)
