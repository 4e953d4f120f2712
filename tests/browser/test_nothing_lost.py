"""What may happen to the server and its disk."""

import json
import shutil
import sqlite3
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

from tests.notation import GOOD_GAME

pytestmark = pytest.mark.slow


@pytest.fixture
def phone(new_phone, server):
    return new_phone(server.url).open()


def while_stopped(phone, server, damage):
    phone.page.goto("about:blank")
    server.stop()
    damage()
    server.start()
    phone.open()


def storage_file(server):
    (path,) = (server.data / "browsers").glob("storage-user-*.json")
    return path


def change_ledger(server, statement):
    with closing(sqlite3.connect(server.data / "ledger.sqlite3")) as database, database:
        database.execute(statement)


def set_aside(server):
    return [path.read_bytes() for path in (server.data / "set-aside").rglob("*") if path.is_file()]


def test_killed_the_instant_a_lock_is_announced(phone, server):
    armed = []

    def kill_on_announcement(frame):
        if armed and '"data-landed"' in frame:
            armed.clear()
            server.kill()

    phone.page.on("websocket", lambda link: link.on("framereceived", kill_on_announcement))
    phone.start(rules="yatzy")
    phone.settings()
    phone.page.get_by_role("switch", name="Ask before taking a 0").click()
    phone.cancel()
    for number, box in enumerate(["ones", "sixes", "full_house"]):
        phone.key("66655")
        phone.shows(roll=1)
        armed.append(True)
        phone.box(box).click()
        while armed:
            phone.page.wait_for_timeout(5)
        phone.page.goto("about:blank")
        server.start()
        expect(phone.open().find("[data-box][data-state=locked]")).to_have_count(number + 1)


def test_a_restart_comes_back_by_itself_with_the_dice_in_hand(phone, server):
    phone.play("33355 full_house")
    phone.key("1234566")
    phone.shows_dice("66---")
    server.stop()
    expect(phone.alert).to_contain_text("No connection")
    with phone.page.expect_navigation():
        server.start()
    phone.ready().key("6")
    phone.shows_dice("666--")
    phone.shows(total=25, roll=1)


def test_the_match_comes_back_from_the_ledger(phone, server):
    def damage():
        path = storage_file(server)
        path.write_bytes(path.read_bytes()[:100])

    phone.play(*GOOD_GAME[:3])
    while_stopped(phone, server, damage)
    phone.shows(total=18)


def test_a_damaged_ledger_is_set_aside_untouched(phone, server):
    ledger, was = server.data / "ledger.sqlite3", []

    def damage():
        ledger.write_bytes(ledger.read_bytes()[:4096] + b"\xff" * 9000)
        was.append(ledger.read_bytes())

    phone.play(*GOOD_GAME[:3])
    while_stopped(phone, server, damage)
    expect(phone.alert).to_contain_text("The history file was damaged")
    phone.shows(total=18)
    assert was[0] in set_aside(server)
    expect(phone.open().alert).to_have_count(0)


def test_a_stored_state_that_cannot_be_read_gives_way_to_the_ledger(phone, server):
    def damage():
        stored = json.loads(storage_file(server).read_text())
        (state,) = (value for key, value in stored.items() if key.startswith("game-"))
        state["match"] = '{"version":99,"unheard of":true}'
        storage_file(server).write_text(json.dumps(stored))

    phone.play(*GOOD_GAME[:3])
    while_stopped(phone, server, damage)
    phone.play("66666 five_kind")
    phone.shows(total=68)


def test_a_match_that_is_damaged_in_the_ledger_comes_back_from_the_device(phone, server):
    def damage():
        change_ledger(server, "UPDATE matches SET body = CAST(x'7bff' AS TEXT)")
        shutil.rmtree(server.data / "snapshots")

    phone.play(*GOOD_GAME[:3])
    while_stopped(phone, server, damage)
    expect(phone.alert).to_contain_text("The history file was damaged")
    phone.play("66666 five_kind")
    phone.shows(total=68)
    assert any(b"{\xff" in file for file in set_aside(server))


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs limits on another process")
def test_a_full_disk_refuses_the_tap_and_the_same_tap_works_later(phone, server):
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    phone.play(*GOOD_GAME[:2])
    process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))  # now every write fails, even for root
    phone.play("66666 five_kind")
    expect(phone.alert).to_contain_text("disk is full")
    phone.shows(total=9)
    phone.shows_dice("66666")
    process.rlimit(psutil.RLIMIT_FSIZE, limits)
    phone.unshielded().lock("five_kind")
    phone.shows(total=59)
    server.kill()
    while_stopped(phone, server, storage_file(server).unlink)
    phone.shows(total=59)


def test_the_computer_finishes_its_turn_once_after_a_kill(new_phone, server):
    phone = new_phone(server.url).start("Ann", more="&computer=fair")
    phone.score("chance 20")
    expect(phone.action("hurry")).to_be_visible()
    server.kill()
    server.start()
    expect(phone.open().die(0)).not_to_have_attribute("data-face", "")  # it goes on unasked
    phone.action("hurry").click()
    phone.shows(player="Ann")
    phone.unshielded().find(".chip").last.click()
    expect(phone.find("[data-looking] .card [data-state=locked]")).to_have_count(1)
