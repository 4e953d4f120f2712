"""The dialogs of the play screen. Each takes a `Place` and acts through it."""
