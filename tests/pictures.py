"""`python -m tests.pictures` makes the docs' pictures. Given a folder, it saves every screen there."""

import base64
import io
import sys
import tempfile
from datetime import timedelta
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.phone import Phone
from tests.browser.tour import tour
from tests.notation import NOW, backup_of
from tests.server import ROOT, Server
from yahtzee_ui.game import Seat
from yahtzee_ui.game.results import Result

PICTURES = ROOT / "docs" / "pictures"
TURNS = ["44426 fours", "23456 large_straight", "66613 sixes", "22215 twos", "55552 four_kind"]
OTHERS = ["12344 small_straight", "55513 fives", "11146 ones", "66622 full_house", "33334 threes"]
LATER = ["66554 chance", "55555 five_kind", "44432 three_kind", "66661 sixes", "22256 twos"]


def picture(phone):
    phone.page.mouse.move(0, 0)
    return phone.page.screenshot(animations="disabled")


def save(name, shot):
    """A palette of 256 colours makes the file a third of the size."""
    image = Image.open(io.BytesIO(shot)).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    image.save(PICTURES / f"{name}.png", optimize=True)


def keyed(phone, faces):
    phone.key(faces)
    phone.shows(roll=1)
    return phone


def strip(new_phone, name, *shots):
    """Saves three phones' screens side by side."""
    images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots)
    style = "body{display:flex;gap:24px;margin:2px}img{width:390px;border-radius:18px;outline:1px solid #888}"
    page = new_phone(size=(1222, 668)).page
    page.set_content(f"<style>{style}</style>{images}")
    save(name, page.screenshot())


def readme(new_phone):
    solo = new_phone().open()
    solo.play(*TURNS)
    table = new_phone(locale="ko", color_scheme="dark").start("민지,준호,서연,도윤")
    table.play(*(turn for turns in zip(TURNS, OTHERS, LATER, TURNS[::-1], strict=True) for turn in turns))
    coached = new_phone().start(rules="yacht")
    coached.switch_coach()
    coached.play(*TURNS[:3])
    expect(keyed(coached, "55256").find("[data-die][data-advised]").first).to_be_visible()
    strip(new_phone, "phones", *map(picture, [keyed(solo, "33355"), keyed(table, "12345"), coached]))

    laptop = new_phone(size=(1280, 720), device_scale_factor=1).start("Minji,Sam,Noor")
    laptop.play(*(turn for turns in zip(TURNS, OTHERS, LATER, strict=True) for turn in turns))
    save("laptop", picture(keyed(laptop, "33355")))


def playing(new_phone):
    solo, couple = new_phone().open(), new_phone()
    solo.play(*TURNS[:2])
    previews = picture(keyed(solo, "55523"))
    solo.lock("fives")
    solo.unshielded().box("sixes").click()
    expect(solo.find(".picker")).to_be_visible()
    setup = picture(couple.open("/new?players=Mina,Sam&games=1"))
    couple.start("Mina,Sam", games=1).play(*(turn for two in zip(TURNS, OTHERS, strict=True) for turn in two))
    strip(new_phone, "turn", previews, picture(solo), picture(keyed(couple, "33355")))
    couple.box("fours").click()
    expect(couple.find(".corrected")).to_be_visible()
    correction = picture(couple)
    couple.cancel()
    couple.menu("players")
    expect(couple.find(".rows")).to_be_visible()
    strip(new_phone, "players", setup, correction, picture(couple))


def history(new_phone):
    phone, random = new_phone(), Random(3)
    phone.restore(backup_of(*(result(random, days) for days in range(1, 200, 5))))
    expect(phone.dialog.locator("[role=status]")).to_be_visible()
    shots = [picture(phone.open("/history"))]
    for path in ("/history/rivals", "/history/stats?player=Mina"):
        expect(phone.open(path).find(".chart svg").first).to_be_visible()
        shots.append(picture(phone))
    strip(new_phone, "history", *shots)
    phone.open("/history/add").find("[inputmode]").first.fill("247")
    adding = picture(phone)
    cells = "Date,Mina,Sam,Grandma\n2025-03-14,231,262,\n2025-03-21,288,197,244"
    phone.open("/history/import").find("textarea").fill(cells)
    phone.find("textarea + button").click()
    phone.shows(import_games=2)
    strip(new_phone, "data", adding, picture(phone), picture(phone.open("/history/data")))


def result(random, days_ago):
    scores = tuple((Seat(name), round(random.gauss(225, 40))) for name in ("Mina", "Sam"))
    return Result(NOW - timedelta(days=days_ago), "yahtzee", scores).as_match()


def family(new_phone):
    host, member = new_phone().start("Mina,Sam", games=1), new_phone()
    host.play(*TURNS[:1], *OTHERS[:1])
    invitation = host.open("/scoreboard").path_in("invite-url")
    fridge = picture(host)
    member.open(invitation).find(".known").last.click()
    expect(member.find("[aria-pressed=true]")).to_be_visible()
    joining = picture(member)
    member.action("accept").click()
    member.page.locator(".play").wait_for()
    member.ready().menu()
    strip(new_phone, "family", fridge, joining, picture(member))


def triple(new_phone):
    phone = new_phone().start(rules="triple-yahtzee", games=1)
    phone.play("44426 fours.2", "23456 large_straight.3", "66613 sixes.3", "22215 twos", "55555 five_kind.3")
    save("triple", picture(keyed(phone, "33355")))


def night(new_phone):
    names = "Mina,Sam,Noor,Joon,Elsa,Omar,Lena,Theo,Yuna,Ravi,Ines,Karl"
    organiser, random = new_phone().open(f"/night/new?players={names}&rounds=3"), Random(5)
    organiser.action("accept").click()
    expect(organiser.find("[data-table]")).to_have_count(3)
    organiser.ready()
    for table in organiser.find("[data-table]").all():
        table.get_by_role("button", name="Type the totals").click()
        for name in table.locator("p").first.inner_text().split(" · "):
            organiser.dialog.get_by_label(name, exact=True).fill(str(round(random.gauss(225, 40))))
        organiser.accept()
        expect(organiser.dialog).to_be_hidden()
        organiser.answered().unshielded()
    organiser.action("next-round").click()
    expect(organiser.button("Round 2")).to_be_visible()
    table = new_phone().open(urlsplit(organiser.find("[data-table]").first.get_attribute("data-value")).path)
    table.action("accept").click()
    table.page.locator(".play").wait_for()
    table.ready().play(*TURNS[:4])
    board = new_phone(size=(1280, 720), device_scale_factor=1).open(organiser.path_in("board-url"))
    save("board", picture(board))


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
    data = tempfile.TemporaryDirectory()
    server = Server(data.name)
    server.command += ["--public-url", server.url]  # or each link would say that no phone can open it
    with data, server, chromium.launched() as browser:
        if sys.argv[1:]:
            every_screen(browser, server.url, Path(sys.argv[1]))
        else:
            for pictures in (readme, playing, history, family, triple, night):
                pictures(partial(Phone, browser, server.url, device_scale_factor=1.25))
                for context in browser.contexts:
                    context.close()
