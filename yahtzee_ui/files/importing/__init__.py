"""Reading a user's spreadsheet into games."""
