"""The codes of links, as people type them."""

import re
import secrets
import unicodedata

LETTERS = "ACFHJKLMPRSTUWXY34679"  # None looks like another, and few sound alike.
SHORT_CODE = 6
LONG_CODE = 12  # 52 bits

# The keys that a Korean two-set keyboard has under each letter. Some letters take two.
_KEYS = dict(
    zip("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", "QWERTYUIOPASDFGHJKLZXCVBNM", strict=True)
)
_KEYS |= dict(zip("ㅃㅉㄸㄲㅆㅒㅖ", "QWERTOP", strict=True))
_KEYS |= dict(zip("ㅘㅙㅚㅝㅞㅟㅢ", ["HK", "HO", "HL", "NJ", "NP", "NL", "ML"], strict=True))
_KEYS |= dict(zip("ㄳㄵㄶㄺㄻㄼ", ["RT", "SW", "SG", "FR", "FA", "FQ"], strict=True))
_KEYS |= dict(zip("ㄽㄾㄿㅀㅄ", ["FT", "FX", "FV", "FG", "QT"], strict=True))
# A letter has other code points at the start and at the end of a syllable, but the same name.
_KEYS_BY_NAME = {unicodedata.name(letter).split()[-1]: keys for letter, keys in _KEYS.items()}


def new_code(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def clean_code(typed: str) -> str:
    """Return the code that was meant, whatever its case, spacing or keyboard layout, or a pasted link's."""
    if pasted := re.search(r"/(?:table|link|invite)/(\w+)", typed[:500]):
        typed = pasted[1]
    return "".join(map(_key_of, unicodedata.normalize("NFD", typed[:64])))


def _key_of(letter: str) -> str:
    name = unicodedata.name(letter, "")
    if name.startswith("HANGUL"):
        return _KEYS_BY_NAME.get(name.split()[-1], "")
    plain = unicodedata.normalize("NFKC", letter)
    return plain.upper() if plain.isascii() and plain.isalnum() else ""
