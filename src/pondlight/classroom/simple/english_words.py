"""The tank's own words, for a pupil who has written one of them in another language."""

# not translated: a file may be written in any of our languages, whichever is chosen
OTHER_WORDS = {
    "name": "nombre nom",
    "size": "tamaño tamano taille größe grösse groesse",
    "speed": "velocidad vitesse tempo geschwindigkeit",
    "colour": "couleur farbe",
    "health": "salud vida santé sante vie gesundheit leben",
    "shape": "forma forme form",
    "pattern": "dibujo patrón patron motif muster",
    "say": "decir di dice dire dit dis sagen sag sagt sage",
    "follow": "seguir sigue suivre suit suis folgen folge folgt",
    "can": "lata canette dose",
    "bottle": "botella bouteille flasche",
    "bag": "bolsa sac tüte tuete",
    "slim": "delgado mince schlank",
    "round": "redondo rond rund",
    "tall": "alto haut hoch",
    "plain": "liso uni einfarbig",
    "patches": "manchas taches flecken",
    "stripes": "rayas rayures streifen",
}


def in_english(word: str) -> str:
    return next((it for it, others in OTHER_WORDS.items() if word.lower() in others.split()), word)
