"""`python -m tests.pictures` makes the README's pictures. Given a folder, it saves every screen there."""

import base64
import sys
import tempfile
from itertools import product
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.phone import Phone
from tests.browser.tour import tour
from tests.server import ROOT, Server

PICTURES = ROOT / "docs" / "pictures"
TURNS = ["44426 fours", "23456 large_straight", "66613 sixes", "22215 twos", "55552 four_kind"]
OTHERS = ["12344 small_straight", "55513 fives", "11146 ones", "66622 full_house", "33334 threes"]
LATER = ["66554 chance", "55555 five_kind", "44432 three_kind", "66661 sixes", "22256 twos"]
# A desktop's stand-in for `system-ui` can be much wider than a phone's font.
FONT = "body { font-family: Inter, 'Noto Sans CJK KR', system-ui }"


def picture(phone):
    phone.page.add_style_tag(content=FONT)
    phone.page.mouse.move(0, 0)
    return phone.page.screenshot(animations="disabled")


def keyed(phone, faces):
    phone.key(faces)
    phone.shows(roll=1)
    return phone


def readme(browser, url):
    def phone(**options):
        return Phone(browser, url, device_scale_factor=1.5, **options)

    solo, table, coached = (
        phone().open(),
        phone(locale="ko", color_scheme="dark"),
        phone().start(rules="yacht"),
    )
    solo.play(*TURNS)
    table.start("민지,준호,서연,도윤")
    table.play(*(turn for turns in zip(TURNS, OTHERS, LATER, TURNS[::-1], strict=True) for turn in turns))
    coached.switch_coach()
    coached.play(*TURNS[:3])
    expect(keyed(coached, "55256").find("[data-die][data-advised]").first).to_be_visible()
    shots = map(picture, [keyed(solo, "33355"), keyed(table, "12345"), coached])
    images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots)
    style = "body{display:flex;gap:24px;margin:2px}img{width:390px;border-radius:18px;outline:1px solid #888}"
    strip = phone(size=(1222, 668)).page
    strip.set_content(f"<style>{style}</style>{images}")
    strip.screenshot(path=PICTURES / "phones.png", omit_background=True)

    laptop = Phone(browser, url, (1280, 720)).start("Minji,Sam,Noor")
    laptop.play(*(turn for turns in zip(TURNS, OTHERS, LATER, strict=True) for turn in turns))
    (PICTURES / "laptop.png").write_bytes(picture(keyed(laptop, "33355")))


def every_screen(browser, url, folder):
    for size, language, theme in product(
        [(360, 560), (390, 664), (1280, 720)], ["en", "ko"], ["light", "dark"]
    ):
        phones = [Phone(browser, url, size, language, color_scheme=theme) for _ in range(2)]
        for number, (name, phone) in enumerate(tour(*phones, language)):
            path = folder / f"{size[0]}-{language}-{theme}" / f"{number:02}-{name}.png"
            phone.page.screenshot(path=path, animations="disabled")
        for phone in phones:
            phone.context.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Server(data) as server, chromium.launched() as browser:
        if sys.argv[1:]:
            every_screen(browser, server.url, Path(sys.argv[1]))
        else:
            readme(browser, server.url)
