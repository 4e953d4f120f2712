"""One module for each address. `app.py` lists them."""
