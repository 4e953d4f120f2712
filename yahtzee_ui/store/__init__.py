"""Everything that is kept on disk or handed to the user as a file."""
