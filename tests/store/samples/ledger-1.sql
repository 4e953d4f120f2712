BEGIN TRANSACTION;
CREATE TABLE boards (
    owner TEXT PRIMARY KEY, match_id TEXT, code TEXT UNIQUE, active TEXT, guests TEXT, moved_to TEXT
);
INSERT INTO "boards" VALUES('sample','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa','AC34FH','2026-03-01T00:30:00+09:00','{"guest": 0}',NULL);
CREATE TABLE links (digest TEXT PRIMARY KEY, owner TEXT NOT NULL, expires REAL NOT NULL);
CREATE TABLE matches (
    owner TEXT NOT NULL, match_id TEXT NOT NULL,
    finished INTEGER NOT NULL, played REAL NOT NULL, revision INTEGER NOT NULL,
    rules TEXT NOT NULL, listed INTEGER NOT NULL, seat INTEGER, body TEXT NOT NULL,
    UNIQUE (owner, match_id)
);
INSERT INTO "matches" VALUES('sample','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',1,1772292600.0,112,'yahtzee',1,NULL,'{"version":1,"id":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","revision":112,"rules":"yahtzee","way":"real","length":3,"played":"2026-03-01T00:30:00+09:00","coach":true,"seats":[{"name":"민지","retired":false}],"seat":0,"hand":{"rolls":["33355","33312/34"],"cup":[],"keyed":[[0,1],[1,2],[2,3]],"held":[],"corrected":false},"waiting":[],"games":[{"turns":[{"seat":0,"box":"ones","points":3,"rolls":["11123"]},{"seat":0,"box":"twos","points":6,"rolls":["22213"]},{"seat":0,"box":"threes","points":9,"rolls":["33312"]},{"seat":0,"box":"fours","points":12,"rolls":["44412"]},{"seat":0,"box":"fives","points":15,"rolls":["55512"]},{"seat":0,"box":"sixes","points":18,"rolls":["66612"]},{"seat":0,"box":"three_kind","points":21,"rolls":["55524"]},{"seat":0,"box":"four_kind","points":25,"rolls":["66661"]},{"seat":0,"box":"full_house","points":25,"rolls":["33355"]},{"seat":0,"box":"small_straight","points":30,"rolls":["12346"]},{"seat":0,"box":"large_straight","points":40,"rolls":["23456"]},{"seat":0,"box":"five_kind","points":50,"rolls":["22222"]},{"seat":0,"box":"chance","points":24,"rolls":["66543"]}],"end":{"at":"2026-03-01T00:30:00+09:00","stopped":false,"totals":[{"upper":63,"bonus":35,"lower":215,"extra":0,"total":313}]},"coached":false},{"turns":[{"seat":0,"box":"five_kind","points":50,"rolls":["66666"]},{"seat":0,"box":"chance","points":14,"rolls":["44123"],"corrected":true},{"seat":0,"box":"large_straight","points":40,"rolls":["44444"],"bonus":100,"doubtful":true}],"end":{"at":"2026-03-01T00:30:00+09:00","stopped":true,"totals":[{"upper":0,"bonus":0,"lower":104,"extra":100,"total":204}]},"coached":false},{"turns":[],"end":null,"coached":true}]}');
INSERT INTO "matches" VALUES('sample','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb',1,1772119800.0,24,'yacht',1,1,'{"version":1,"id":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb","revision":24,"rules":"yacht","way":"scores","length":1,"played":"2026-02-27T00:30:00+09:00","coach":false,"seats":[{"name":"Ann","retired":false},{"name":"준호","retired":false}],"seat":0,"hand":{"rolls":[],"cup":[],"keyed":[],"held":[],"corrected":false},"waiting":[],"games":[{"turns":[{"seat":0,"box":"threes","points":12,"rolls":[]},{"seat":1,"box":"twos","points":4,"rolls":[]},{"seat":0,"box":"twos","points":6,"rolls":[]},{"seat":1,"box":"full_house","points":20,"rolls":[]},{"seat":0,"box":"full_house","points":11,"rolls":[]},{"seat":1,"box":"threes","points":9,"rolls":[]},{"seat":0,"box":"ones","points":3,"rolls":[]},{"seat":1,"box":"small_straight","points":0,"rolls":[]},{"seat":0,"box":"five_kind","points":50,"rolls":[]},{"seat":1,"box":"sixes","points":24,"rolls":[]},{"seat":0,"box":"fours","points":8,"rolls":[]},{"seat":1,"box":"ones","points":0,"rolls":[]},{"seat":0,"box":"fives","points":25,"rolls":[]},{"seat":1,"box":"large_straight","points":0,"rolls":[]},{"seat":0,"box":"small_straight","points":0,"rolls":[]},{"seat":1,"box":"four_kind","points":27,"rolls":[]},{"seat":0,"box":"sixes","points":24,"rolls":[]},{"seat":1,"box":"fives","points":15,"rolls":[]},{"seat":0,"box":"four_kind","points":21,"rolls":[]},{"seat":1,"box":"fours","points":8,"rolls":[]},{"seat":0,"box":"chance","points":25,"rolls":[]},{"seat":1,"box":"chance","points":28,"rolls":[]},{"seat":0,"box":"large_straight","points":30,"rolls":[]},{"seat":1,"box":"five_kind","points":50,"rolls":[]}],"end":{"at":"2026-02-27T00:30:00+09:00","stopped":false,"totals":[{"upper":78,"bonus":35,"lower":137,"extra":0,"total":250},{"upper":60,"bonus":0,"lower":125,"extra":0,"total":185}]},"coached":false}]}');
INSERT INTO "matches" VALUES('sample','cccccccccccccccccccccccccccccccc',0,1772292600.0,8,'yatzy',1,NULL,'{"version":1,"id":"cccccccccccccccccccccccccccccccc","revision":8,"rules":"yatzy","way":"screen","length":3,"played":"2026-03-01T00:30:00+09:00","coach":false,"seats":[{"name":"Ann","retired":false},{"name":"Bob","retired":true},{"name":"Cat","retired":false}],"seat":0,"hand":{"rolls":[],"cup":[],"keyed":[],"held":[],"corrected":false},"waiting":[{"game":0,"seat":1,"round":1,"hand":{"rolls":["11224"],"cup":[],"keyed":[],"held":[],"corrected":false}}],"games":[{"turns":[{"seat":0,"box":"chance","points":22,"rolls":["66123","61645/1234"]},{"seat":2,"box":"small_straight","points":15,"rolls":["12345"]}],"end":null,"coached":false}]}');
CREATE TABLE players (
    owner TEXT, match_id TEXT, name TEXT, PRIMARY KEY (owner, match_id, name)
) WITHOUT ROWID;
INSERT INTO "players" VALUES('sample','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','Ann');
INSERT INTO "players" VALUES('sample','cccccccccccccccccccccccccccccccc','Ann');
INSERT INTO "players" VALUES('sample','cccccccccccccccccccccccccccccccc','Bob');
INSERT INTO "players" VALUES('sample','cccccccccccccccccccccccccccccccc','Cat');
INSERT INTO "players" VALUES('sample','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa','민지');
INSERT INTO "players" VALUES('sample','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','준호');
CREATE TABLE scores (
    owner TEXT, match_id TEXT, game INTEGER, seat INTEGER, name TEXT, total INTEGER, at TEXT,
    bonus INTEGER, yahtzees INTEGER, points TEXT, rules TEXT, own INTEGER,
    PRIMARY KEY (owner, match_id, game, seat)
) WITHOUT ROWID;
INSERT INTO "scores" VALUES('sample','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',0,0,'민지',313,'2026-03-01T00:30:00+09:00',1,1,'{"ones": 3, "twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18, "three_kind": 21, "four_kind": 25, "full_house": 25, "small_straight": 30, "large_straight": 40, "five_kind": 50, "chance": 24}','yahtzee',1);
INSERT INTO "scores" VALUES('sample','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb',0,0,'Ann',250,'2026-02-27T00:30:00+09:00',1,1,'{"threes": 12, "twos": 6, "full_house": 11, "ones": 3, "five_kind": 50, "fours": 8, "fives": 25, "small_straight": 0, "sixes": 24, "four_kind": 21, "chance": 25, "large_straight": 30}','yacht',0);
INSERT INTO "scores" VALUES('sample','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb',0,1,'준호',185,'2026-02-27T00:30:00+09:00',0,1,'{"twos": 4, "full_house": 20, "threes": 9, "small_straight": 0, "sixes": 24, "ones": 0, "large_straight": 0, "four_kind": 27, "fives": 15, "fours": 8, "chance": 28, "five_kind": 50}','yacht',1);
CREATE INDEX matches_by_time ON matches (owner, listed, played, rules, match_id);
CREATE INDEX players_by_name ON players (owner, name);
CREATE INDEX scores_by_total ON scores (owner, rules, own, total DESC, at);
COMMIT;
PRAGMA user_version = 1;
PRAGMA journal_mode = WAL;
