import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy
from tests.browser.test_bad_wifi import back_by_itself
from tests.notation import GOOD_GAME
from tests.server import COMMAND, Server

NAMES = ["Ann", "민지", "Cat", "Dan"]


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_four_phones_and_a_watcher_play_a_whole_match(new_phone, server):
    with Proxy(server.port) as link:
        host = new_phone(server.url).start(",".join(NAMES), games=1)
        path = host.share()
        guests = [
            new_phone(url).sit(path.lower(), seat)
            for seat, url in enumerate([server.url] * 2 + [link.url], 1)
        ]
        phones, watcher = [host, *guests], new_phone(server.url, size=(1280, 720)).open(f"{path}?watch")
        for number, turn in enumerate(GOOD_GAME):
            if number == 3:
                guests[0].page.reload()
            if number == 6:
                link.stall()
                expect(guests[2].alert).to_contain_text("No connection")
            if number == 9:
                guests_dice = restart(server, [*phones, watcher])
                assert guests_dice == {"12---"}
                host.page.keyboard.press("Backspace")
                host.page.keyboard.press("Backspace")
            for name, phone in zip(NAMES, phones, strict=True):
                if name == "Dan":
                    link.resume()
                back_by_itself(phone).shows(player=name)
                phone.play(f"6654{NAMES.index(name) + 1} chance" if "chance" in turn else turn)

        sheets = set()
        for phone in [*phones, watcher]:
            expect(phone.dialog).to_contain_text("Dan wins!")
            phone.cancel()
            if phone is not watcher:
                phone.find(".icon.view").click()
            expect(phone.find(".cell.sum-total")).to_have_text(["311", "312", "313", "314"])
            sheets.add(phone.find(".sheet").inner_text())
        assert len(sheets) == 1
        assert len({phone.download("/history/games.csv") for phone in phones}) == 1
        assert [phone.value("best") for phone in phones] == ["314", "312", "313", "314"]
        assert json.loads(watcher.download("/history/backup.json"))["history"] == []


def restart(server, phones):
    """With two dice keyed. Returns the dice that the phones show afterwards."""
    phones[0].shows(player=NAMES[0])
    phones[0].key("12")
    phones[-1].shows_dice("12---")
    server.kill()
    for phone in phones:
        expect(phone.alert).to_contain_text("No connection")
    server.start()
    return {back_by_itself(phone).faces() for phone in phones}


def test_a_phone_vibrates_for_its_turn_if_asked_to_and_hears_when_the_table_closes(new_phone):
    host, guest = new_phone(size=(320, 568)).start("Ann,Bob"), new_phone()
    guest.page.add_init_script("navigator.vibrate = () => (window.vibrated = true)")
    guest.sit(host.share(), 1)
    host.play("33355 full_house")
    expect(guest.find("h1")).to_have_text("Your turn")
    guest.settings()
    assert not guest.page.evaluate("window.vibrated")
    guest.page.get_by_role("switch", name="Sound and vibration").click()
    guest.cancel()
    guest.play("33355 full_house")
    host.shows(player="Ann")
    host.play("11123 ones")
    guest.page.wait_for_function("window.vibrated")
    host.menu("share")
    expect(host.button("Stop sharing")).to_be_in_viewport(ratio=1)
    host.button("Stop sharing").click()
    host.accept()
    expect(guest.alert).to_contain_text("the host may have stopped sharing")


def test_the_link_carries_the_public_url_and_is_copied_without_the_clipboard_api(new_phone, tmp_path):
    with Server(tmp_path, "--public-url", "http://dice.example") as server:
        phone = new_phone(server.url)
        phone.page.add_init_script("delete Navigator.prototype.clipboard")
        phone.open().menu("share")
        url = phone.value("table-url")
        assert re.fullmatch(r"http://dice\.example/table/\w{6}", url)
        phone.button("Copy").click()
        phone.open("/new").find("input").press("Control+v")
        expect(phone.find("input")).to_have_value(url)


@pytest.mark.slow
@pytest.mark.parametrize("running", [True, False], ids=["running", "stopped"])
def test_recover_opens_a_scoreboard_in_a_browser_without_its_cookie(new_phone, server, running):
    for name in ("Ann", "Bob"):
        old = new_phone(server.url).start(name)
        old.play("33355 full_house")
        old.page.close()
    if not running:
        server.stop()
    command = [*COMMAND, "recover", "--data-dir", str(server.data)]
    listed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    (anns,) = [each.split()[0] for each in re.split(r"\n(?=\S)", listed) if "Ann (25)" in each]
    printed = subprocess.run([*command, anns], capture_output=True, text=True, check=True).stdout
    if not running:
        server.start()
    link = re.search(rf"{server.url}(/link/\S+)", printed)[1]
    phone = new_phone(server.url).open(link)
    phone.action("accept").click()
    phone.page.locator(".play").wait_for()
    expect(phone.open("/matches").find("[data-match]")).to_contain_text("Ann")
    assert new_phone(server.url).page.goto(server.url + link).status == 404


@pytest.mark.slow
def test_2000_requests_without_a_cookie_neither_fill_the_memory_nor_stop_a_game(new_phone, server):
    def get(_):
        connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        connection.request("GET", "/")
        status = connection.getresponse().status
        connection.close()
        return status

    phone, process = new_phone(server.url).open(), psutil.Process(server.process.pid)
    before = process.memory_info().rss
    with ThreadPoolExecutor(8) as pool:
        statuses = pool.map(get, range(2000))
        phone.play(*GOOD_GAME[:6])
        phone.open().shows(total=98)
        assert set(statuses) == {200, 503}
    assert process.memory_info().rss - before < 150_000_000
