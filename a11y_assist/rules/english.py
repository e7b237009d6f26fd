"""Tells whether the rules that know only English words apply. A dump holds no locale."""

import re

WORD = re.compile(r"[^\W\d_]+")

_ENGLISH = re.compile(
    "the|and|of|to|for|with|you|your|is|are|this|not|on|up|all|new|more|add|back|search|settings|options|home|cancel"
)
# Function words and common commands of other Latin-script languages, none of them an English word.
_FOREIGN = re.compile(
    "der|und|nicht|mit|von|zum|zur|ein|eine|einstellungen|suchen|abbrechen|weiter|oben|weitere"
    "|le|les|des|du|et|pour|vous|votre|une|avec|annuler|rechercher|retour"
    "|el|los|las|del|de|que|para|por|una|tu|buscar|cancelar|ajustes|inicio|uma|seu|sua|voltar"
    "|il|di|che|della|cerca|impostazioni|annulla|het|een|voor|zoeken|instellingen"
    "|yang|untuk|anda|dengan|cari|ve|bir|ile|ayarlar|nie|ustawienia|och|att|og|ikke"
)
_ACCENTED_SHARE = 0.2


def seems_english(text: str) -> bool:
    """Text with too few clues either way counts as English."""
    words = WORD.findall(text.casefold())
    foreign = sum(not word.isascii() or bool(_FOREIGN.fullmatch(word)) for word in words)
    english = sum(bool(_ENGLISH.fullmatch(word)) for word in words)
    return foreign <= english or (foreign < 3 and foreign < _ACCENTED_SHARE * len(words))
