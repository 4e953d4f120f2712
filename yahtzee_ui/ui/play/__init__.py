"""The play page, its layout and its dialogs. Start reading at `page.py`."""
