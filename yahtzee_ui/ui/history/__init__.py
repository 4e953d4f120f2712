"""The pages about past games: lists, standings, people, backups and imports."""
