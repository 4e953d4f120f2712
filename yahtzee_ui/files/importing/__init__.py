"""Reading a user's spreadsheet into games.

`cells` reads the file's bytes. Then `steps` has these modules fill in a `Plan`, one after another:

- `tables` cuts the sheets at their headings, and `roles` says what each column holds.
- `rows` says which rows may be games, `lines` whose each total is, and `dating` when it was scored.
- `grouping` puts the lines of each game together, `names` says who played, and `games` checks each game.
- `recognising` finds the games that the history already has, and `changes` decides what becomes of each.

`building` makes the matches to store, and `imports` remembers the sheet for next time.
"""
