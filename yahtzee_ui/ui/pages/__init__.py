"""The pages other than the play screen, and the parts that they share. `app.py` lists their addresses."""
