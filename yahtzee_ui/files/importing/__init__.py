"""Reading a user's spreadsheet into games.

A file goes through these modules in turn:

- `cells` reads its bytes, and `tables` cuts its sheets at their headings.
- `roles` says what each column holds, `rows` which rows may be games, and `lines` whose each total is.
- `games` groups those lines into games, and `names` says who their players are.
- `recognising` finds the games that the history already has, and `changes` decides what becomes of each.
- `building` makes the matches to store, and `imports` remembers the sheet for next time.
"""
