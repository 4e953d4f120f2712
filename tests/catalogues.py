"""`python -m tests.catalogues` brings each `.po` file in line with the English in the code."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import yahtzee_ui
from yahtzee_ui.text.language import CATALOGUES

KEYWORDS = {"text": (1,), "plural": (1, 2), "N_": (1,), "C_": ((1, "c"), 2)}


def english():
    catalogue = Catalog()
    for _, _, message, _, context in extract_from_dir(Path(yahtzee_ui.__file__).parent, keywords=KEYWORDS):
        catalogue.add(message, context=context)
    return catalogue


def read(path):
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def write(path, catalogue):
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, omit_header=False, ignore_obsolete=True, sort_output=True)


if __name__ == "__main__":
    for path in CATALOGUES:
        catalogue = read(path)
        catalogue.update(english(), update_creation_date=False)
        write(path, catalogue)
