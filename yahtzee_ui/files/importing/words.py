"""What a heading, a label or a number says, in any of our languages."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ...game import name_key

_WORDS = {
    "date": "date datum 날짜 일자 일시 경기일 게임일 spieldatum speldatum played when wann när timestamp day"
    " spieltag tag dag",
    "name": "player name who opponent spieler spielerin wer gegner spelare namn vem 플레이어 이름 선수 참가자"
    " 성명 상대 person 사람",
    "total": "total totals score scores points pts result sum gesamt gesamtpunkte gesamtpunktzahl endsumme"
    " gesamtsumme punkte punktzahl ergebnis summe totalt totalpoäng poäng summa resultat 총점 합계 총합 총계"
    " 점수 득점 결과 final grand end 최종",
    "game": "match game round partie spiel runde spel parti omgång 매치 경기 게임 판 회차 라운드 차 회",
    "rules": "rules ruleset regeln regler variante variant 규칙 룰 종목",
    "status": "status",
    "note": "note notes comment comments remark remarks notiz notizen bemerkung bemerkungen kommentar"
    " anmerkung anteckning anteckningar kommentarer 메모 비고",
    "box": "box category kategorie kategori 족보 항목",
    "count": "# no nr number id nummer 번호 순번 coached",
    "side": "winner winning sieger gewinner vinnare 승자 우승 loser losing verlierer förlorare 패자",
    "part": "upper lower subtotal bonus half section oben unten oberer unterer teil zwischensumme övre nedre"
    " delsumma 상단 하단 소계 보너스",
    "figure": "average averages avg mean median best worst wins losses sums summary stats statistics diff"
    " difference margin lead running cumulative rank highest lowest combined yahtzees σ ø"
    " durchschnitt schnitt mittelwert siege differenz abstand vorsprung platz statistik übersicht medel snitt"
    " medelvärde vinster skillnad differens sammanfattning 평균 최고 승수 통계 요약"
    " 차이 점수차 누적 최고점 최저점 합산 순위 등수",
    "": "of the s 의",
}
_KIND_OF = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_SAT_OUT = {"", "0", "-", "–", "—", "x", "/", "n/a", "na", "dnp", "absent", "불참", "결석"}
_FIGURES = {"gameswon", "won", "max", "min", "high", "low", "최저"}  # As headings, these may be names.
_THOUSANDS = re.compile(r"[1-9][,. ]\d{3}")  # No total has three decimals.
_NUMBER = re.compile(r"(-?\d+(?:[.,]\d+)?(?:e\+?0?\d)?) ?(?:점|p|pts?|pkt|%)?[ .*!★🏆👑]*", re.IGNORECASE)
_NAME_AND_TOTAL = re.compile(r"(\D*)(\d{2,4})점?(\D*)")
# A word ends where no space says so in "finalScore" and "민아의점수".
_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=\w)(?:의 ?)?(?=(?:점수|총점|합계|평균|누적|상단|하단|보너스)$)")


class Words(NamedTuple):
    kinds: frozenset[str]  # of the words that are known
    rest: str  # the other words, which may be a name
    number: str  # as in "Game 2"


@lru_cache(maxsize=10_000)
def words_in(cell: str) -> Words:
    written = unicodedata.normalize("NFKC", cell[:100])
    written = re.sub(r"^[GR#]? ?(?=\d+$)", "game ", written, flags=re.IGNORECASE)  # "G2", "R2" and "2"
    words = re.findall(r"\d+|#|[^\W\d_]+(?:-[^\W\d_]+)?", _BREAK.sub(" ", written))
    if not (kinds := frozenset(filter(None, (_KIND_OF.get(word.casefold()) for word in words)))):
        return Words(kinds, cell, "")
    rest = [word for word in words if word.casefold() not in _KIND_OF and not word.isdigit()]
    return Words(kinds, " ".join(rest), "".join(filter(str.isdigit, words)))


def mentions_sums(cell: str) -> bool:
    """Say whether any word of the cell is such as "total" or "average"."""
    return bool(words_in(cell).kinds & {"total", "figure", "part"}) or name_key(cell) in _FIGURES


def is_label_of_sums(cell: str) -> bool:
    """Say whether the cell has only such words. "Total" has, but "George Best" and "best game" have not."""
    kinds, rest, _ = words_in(cell)
    return bool(kinds & {"total", "figure", "part"}) and not rest and "game" not in kinds


def sat_out(cell: str) -> bool:
    return cell.casefold() in _SAT_OUT


@lru_cache(maxsize=10_000)
def number_in(cell: str) -> float | None:
    written = unicodedata.normalize("NFKC", cell[:30])
    if _THOUSANDS.fullmatch(written):
        return float(re.sub(r"\D", "", written))
    return float(found[1].replace(",", ".")) if (found := _NUMBER.fullmatch(written)) else None


def total_in(cell: str) -> int | None:
    """Return the cell's number if it is a whole one."""
    return int(number) if (number := number_in(cell)) is not None and number.is_integer() else None


def name_and_total(cell: str) -> tuple[str, str]:
    """Split a cell such as "Bob 210" or "210 (Bob)". Any other is all total."""
    found = _NAME_AND_TOTAL.fullmatch(cell[:100])
    return ((found[1] + found[3]).strip(" ()[]:=,/-–"), found[2]) if found else ("", cell)
