"""A game night for a crowd: its set-up, the organiser's page, and the board for a TV."""
