"""The pages about who is on a scoreboard, and the links that let a device in."""
