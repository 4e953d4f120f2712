"""What a column's heading, or a row's label, says in any of our languages."""

import re
import unicodedata
from itertools import chain
from typing import Literal

Role = Literal["date", "person", "player", "total", "match", "game", "rules", "status", "note"]

# Where two columns fit a role, the earlier word wins.
_ROLES: dict[Role, str] = {
    "date": "date datum 날짜 일자 일시 경기일 게임일 spieldatum speldatum played when wann när timestamp day"
    " spieltag tag dag",
    "person": "person 사람",
    "player": "player name who spieler spielerin wer spelare namn vem 플레이어 이름 선수 참가자 성명",
    "total": "total gesamt gesamtpunkte gesamtpunktzahl endsumme totalt totalpoäng 총점 합계 score points"
    " result punkte punktzahl ergebnis summe poäng summa resultat 점수 득점 결과",
    "match": "match partie 매치 경기",
    "game": "game spiel spel parti omgång runde round 게임 판 회차 라운드",
    "rules": "rules ruleset regeln regler variante variant 규칙 룰",
    "status": "status",
    "note": "note notes comment comments remark remarks notiz notizen bemerkung bemerkungen kommentar"
    " anmerkung anteckning anteckningar kommentarer 메모 비고",
}
_WORDS = {role: words.split() for role, words in _ROLES.items()}
_SUM_WORDS = (
    "total totals sum subtotal average avg mean best wins summe gesamt zwischensumme durchschnitt schnitt"
    " ø mittelwert siege summa totalt medel snitt medelvärde vinster 합계 총합 총계 소계 평균 최고 승수"
    " averages sums summary stats statistics statistik übersicht sammanfattning 통계 요약"
)
_OTHER_WORDS = (  # over numbers that could pass for totals
    "winner winning diff difference margin lead running no nr number id year sieger gewinner differenz"
    " abstand vorsprung nummer jahr vinnare skillnad differens 승자 우승 차이 점수차 누적 번호 순번"
    " highest lowest combined 최고점 최저점 합산"
)
_WINNERS = {"winner", "winning", "sieger", "gewinner", "vinnare", "승자"}
_LOSERS = {"loser", "losing", "verlierer", "förlorare", "패자"}
_SUMS = frozenset(_SUM_WORDS.split())
_NO_PLAYER = _SUMS.union(_OTHER_WORDS.split(), _WORDS["match"], _WORDS["game"])


def columns_of(headings: tuple[str, ...]) -> dict[Role, int]:
    """The column of each role that a heading names."""
    words = [_words(heading) for heading in headings]
    found: dict[Role, int] = {}
    for role, known in _WORDS.items():
        fits = [
            (len(heading), known.index(word), column)
            for column, heading in enumerate(words)
            for word in heading
            if word in known and column not in found.values() and _is_whole(role, heading)
        ]
        if fits:
            found[role] = min(fits)[2]
    return found


def pairs_of(headings: tuple[str, ...]) -> list[tuple[int, int]]:
    """The columns of each name and its total, under headings like "Player 1, Score 1, Player 2, Score 2"."""
    words = [{word.rstrip("0123456789") for word in _words(heading)} - {""} for heading in headings]
    sides = _WINNERS | _LOSERS if _LOSERS.intersection(chain(*words)) else set()
    rest = {column: each - sides - {*_WORDS["player"]} for column, each in enumerate(words) if each}
    names = [column for column, left in rest.items() if not left]
    totals = [column for column, left in rest.items() if left and left.issubset(_WORDS["total"])]
    return list(zip(names, totals, strict=False)) if 1 < len(names) <= len(totals) else []


def name_in(heading: str) -> str:
    """A player's name, without a word such as "score" beside it."""
    parts = re.sub(r"(?<=\w)(의 ?)?(?=점수$)", " ", heading).split()
    name = " ".join(part for part in parts if not set(_words(part)) & set(_WORDS["total"])).strip(":-– ")
    return name if name == heading else re.sub("['’]s$", "", name)


def may_be_a_player(heading: str) -> bool:
    return not _NO_PLAYER.intersection(_words(name_in(heading))) and name_in(heading) not in ("#", "Σ")


def is_label_of_sums(cell: str) -> bool:
    return not _SUMS.isdisjoint(_words(cell))


def is_nothing_but_sums(cell: str) -> bool:
    """True of "Total", but not of "George Best"."""
    return is_label_of_sums(cell) and _SUMS.issuperset(_words(cell))


def _is_whole(role: Role, heading: list[str]) -> bool:
    """Whether a heading is about this role and nothing else: "Total score", not "Mina score"."""
    beside = {"no", "nr", "number", "nummer", "번호", "final", *_WORDS[role]}
    return beside.issuperset(heading) or (
        role == "date" and not {"date", "datum", "날짜"}.isdisjoint(heading)
    )


def _words(cell: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFKC", cell[:100]).casefold())
