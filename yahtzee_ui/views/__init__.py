"""Pure functions from a match, a viewer and a language to frozen values that say what to draw."""
