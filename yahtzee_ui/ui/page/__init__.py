"""What every page has, and the dialogs that pages of several kinds share."""
