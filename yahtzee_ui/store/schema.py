"""The ledger's tables. `docs/reference/format.md` says what each holds."""

VERSION = 4

TABLES = [
    "CREATE TABLE scoreboards (scoreboard TEXT PRIMARY KEY, name TEXT, backed_up REAL, links_replaced REAL)",
    "CREATE TABLE members (scoreboard TEXT, device TEXT, person TEXT, role TEXT, label TEXT, joined REAL,"
    " opened REAL, UNIQUE (scoreboard, device))",
    "CREATE INDEX members_by_device ON members (device)",
    "CREATE TABLE people (scoreboard TEXT, id TEXT, name TEXT, colour INTEGER, seen REAL, same_as TEXT,"
    " changed REAL, UNIQUE (scoreboard, id))",
    # A match's `scoreboard` is its home. One backup can be restored on two scoreboards, so ids can repeat.
    "CREATE TABLE matches (scoreboard TEXT, id TEXT, revision INTEGER, host TEXT DEFAULT '',"
    " touched REAL DEFAULT 0, checksum INTEGER, body TEXT, steps TEXT, UNIQUE (scoreboard, id))",
    # An entry that was deleted for good has no `home`. It stays, so that no restore revives its match.
    "CREATE TABLE entries (scoreboard TEXT, id TEXT, home TEXT, persons TEXT, own_seat INTEGER, deleted REAL,"
    " version_of TEXT, open_until REAL DEFAULT 0, played REAL, rules TEXT, begun INTEGER, ended INTEGER,"
    " PRIMARY KEY (scoreboard, id)) WITHOUT ROWID",
    "CREATE INDEX entries_by_time ON entries (scoreboard, deleted, begun, played, rules, ended, open_until)",
    "CREATE INDEX entries_by_match ON entries (home, id)",
    "CREATE INDEX entries_by_version ON entries (scoreboard, version_of) WHERE version_of IS NOT NULL",
    "CREATE INDEX entries_open ON entries (scoreboard, open_until) WHERE open_until > 0",
    "CREATE TABLE players (scoreboard TEXT, id TEXT, device TEXT, person TEXT,"
    " UNIQUE (scoreboard, id, device))",
    "CREATE INDEX players_by_device ON players (device)",
    "CREATE TABLE links (scoreboard TEXT, code TEXT PRIMARY KEY, grants TEXT, subject TEXT, expires REAL)",
    "CREATE INDEX links_by_subject ON links (scoreboard, subject)",
    "CREATE TABLE remembered (scoreboard TEXT, key TEXT, value TEXT, UNIQUE (scoreboard, key))",
    "CREATE TABLE recoveries (at REAL, back_to REAL)",
]

# `cards` is derived from the entries. It is not part of the format: when this list changes, it is rebuilt.
# The statistics read the indexes alone, so each has all the columns that its queries need.
_FINISHED = "WHERE status = 'finished'"
CARDS = [
    "CREATE TABLE cards (scoreboard TEXT, rules TEXT, status TEXT, person TEXT, rivals TEXT, match_id TEXT,"
    " game INTEGER, seat INTEGER, time REAL, at TEXT, name TEXT, way TEXT, coached INTEGER, own INTEGER,"
    " won_among TEXT, first INTEGER, yahtzees INTEGER, note TEXT, imported TEXT, upper INTEGER,"
    " upper_bonus INTEGER, lower INTEGER, extra_bonus INTEGER, total INTEGER, bonus_share REAL, boxes TEXT)",
    "CREATE INDEX cards_by_match ON cards (scoreboard, match_id)",
    "CREATE INDEX cards_by_person ON cards (scoreboard, person, status, time, match_id, game, total,"
    " bonus_share, yahtzees, rules, first, rivals)",
    "CREATE INDEX cards_by_rivals ON cards (scoreboard, rules, person, rivals, time, total, first,"
    f" bonus_share, yahtzees, boxes) {_FINISHED}",
    f"CREATE INDEX cards_by_total ON cards (scoreboard, rules, total DESC, time, person, own) {_FINISHED}",
    f"CREATE INDEX cards_by_time ON cards (scoreboard, rules, time, person, first) {_FINISHED}",
    "CREATE INDEX cards_that_won ON cards (scoreboard, person, rivals, won_among)"
    " WHERE won_among IS NOT NULL",
    "CREATE INDEX cards_noted ON cards (scoreboard, note, match_id) WHERE note != ''",
    "CREATE INDEX cards_imported ON cards (scoreboard, imported) WHERE imported IS NOT NULL",
]
