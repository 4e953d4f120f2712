"""Why a move is not allowed. `text/` words each reason."""

from enum import StrEnum, auto


class Reason(StrEnum):
    # The card
    BAD_DICE = auto()
    UNKNOWN_RULES = auto()
    UNKNOWN_HOUSE_RULE = auto()
    HOUSE_RULE_ELSEWHERE = auto()
    HOUSE_RULE_TWICE = auto()
    BAD_HOUSE_VALUE = auto()
    UNKNOWN_BOX = auto()
    BOX_LOCKED = auto()
    CANNOT_SWAP = auto()
    NOT_IN_PLAY = auto()
    MUST_TAKE_UPPER = auto()
    MUST_TAKE_LOWER = auto()
    MUST_GO_DOWN = auto()
    MUST_GO_UP = auto()
    BAD_SCORE = auto()
    BAD_ROLLS_LEFT = auto()
    NO_COACH = auto()
    BAD_RIVALS = auto()
    # The turn
    NEED_DICE = auto()
    NEED_ROLL = auto()
    NO_ROLLS_LEFT = auto()
    BAD_SAVED_ROLLS = auto()
    ALL_HELD = auto()
    WRONG_WAY = auto()
    TURN_BEGUN = auto()
    GAME_OVER = auto()
    MATCH_OVER = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NO_SUCH_TURN = auto()
    CORRECTED_MEANWHILE = auto()
    # The players
    NAME_TOO_LONG = auto()
    NAME_TAKEN = auto()
    PLAYER_COUNT = auto()
    BAD_LENGTH = auto()
    BAD_WAY = auto()
    NO_SUCH_SEAT = auto()
    HAS_PLAYED = auto()
    NOBODY_ELSE = auto()
    LAST_PLAYER = auto()
    NO_COMPUTER = auto()
    BAD_LEVEL = auto()
    COMPUTERS_OWN = auto()
    # People
    NAME_NEEDED = auto()
    PERSON_EXISTS = auto()
    PLAYED_TOGETHER = auto()
    NO_SUCH_PERSON = auto()
    # The table
    TOO_LATE = auto()
    TAPS_DROPPED = auto()
    TAPS_LOST = auto()
    NOT_YOUR_TURN = auto()
    NOT_YOURS = auto()
    HOST_ONLY = auto()
    WATCHING = auto()
    SEAT_TAKEN = auto()
    TABLE_CLOSED = auto()
    AT_ANOTHER_TABLE = auto()
    # The scoreboard
    NOT_A_MEMBER = auto()
    RUNNER_ONLY = auto()
    TOO_MANY_DEVICES = auto()
    # The ledger
    DISK_REFUSES = auto()
    LEDGER_LOCKED = auto()
    LEDGER_DAMAGED = auto()
    NO_SUCH_MATCH = auto()
    # Results from elsewhere
    DATE_NEEDED = auto()
    BAD_DATE = auto()
    DATE_OUT_OF_RANGE = auto()
    BAD_TOTAL = auto()
    IMPOSSIBLE_TOTAL = auto()
    TOTAL_NEEDED = auto()
    NOTE_TOO_LONG = auto()
    ROW_ABOVE_HEADINGS = auto()
    ROW_OF_SUMS = auto()
    ROW_WITHOUT_TOTALS = auto()
    ROW_UNFINISHED = auto()
    DATE_ORDER_NEEDED = auto()
    FILE_NOT_SPREADSHEET = auto()
    FILE_IS_BACKUP = auto()
    FILE_NO_GAMES = auto()
    FILE_UNPACKS_TOO_BIG = auto()
    FILE_TOO_MANY_ROWS = auto()
    FILE_TOO_MANY_COLUMNS = auto()
    FILE_TOO_MANY_NAMES = auto()
    # A backup file
    FILE_TOO_BIG = auto()
    FILE_NOT_SENT = auto()
    FILE_EMPTY = auto()
    FILE_IS_CSV = auto()
    FILE_NOT_BACKUP = auto()
    FILE_CUT_OFF = auto()
    FILE_BROKEN = auto()
    FILE_ENCODING = auto()
    FILE_TOO_DEEP = auto()
    FILE_NEWER = auto()
    FILE_IMPOSSIBLE = auto()


class Refused(Exception):
    """A move that is not allowed. Nothing has changed. `detail` fills the gap in the reason's message."""

    def __init__(self, reason: Reason, detail: object = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = str(detail)

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}" if self.detail else str(self.reason)
