"""The style sheets keep to the sizes at the top of `base.css`."""

import re

from yahtzee_ui.ui.server.assets import STATIC, STYLES


def test_only_the_card_has_type_sizes_of_its_own():
    styles = "".join((STATIC / f"styles/{name}.css").read_text("utf-8") for name in STYLES if name != "board")
    assert re.findall(r"font(?:-size)?:[^;}]*\drem", styles) == []
