"""Setting up, joining and playing a match. Start reading at `page.py`."""
