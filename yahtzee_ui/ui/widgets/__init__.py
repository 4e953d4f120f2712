"""Things that only draw. They are given view values and callbacks."""
