"""The files that users save and hand in: backups, exports and imports. Bytes become games, and back."""
