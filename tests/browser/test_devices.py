"""Browsers that keep their cookies apart."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import cookie_after
from tests.browser.proxy import Proxy
from tests.notation import GOOD_GAME

KAKAO = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 KAKAOTALK 10.8.0"
ANDROID = "Mozilla/5.0 (Linux; Android 14; SM-S918N; wv) AppleWebKit/537.36 Chrome/126.0 Mobile Safari/537.36"


def test_localhost_and_127_0_0_1_become_one_scoreboard(new_phone, common_server):
    by_name = f"http://localhost:{common_server.port}"
    computer = new_phone()
    own = cookie_after(common_server.url, "games=3", GOOD_GAME)
    # The cookie that `localhost` had from a release which kept the two apart.
    earlier = cookie_after(common_server.url, "players=Bob", ["66666 five_kind"]) | {"url": by_name}
    computer.context.add_cookies([own, earlier])
    for url in (by_name, common_server.url):
        computer.url = url
        computer.open().shows(best=313)
        assert computer.page.url == f"{url}/"
        expect(computer.open("/matches").find("[data-match]").filter(has_text="Bob")).to_contain_text("50")


@pytest.mark.parametrize(
    ("agent", "way_out"),
    [(KAKAO, "kakaotalk://web/openExternal?url=http%3A"), (ANDROID, "intent://127.0.0.1")],
)
def test_a_chat_apps_browser_says_so_once_and_offers_the_real_one(new_phone, agent, way_out):
    phone = new_phone(user_agent=agent).open()
    expect(phone.dialog).to_contain_text("will not show in your usual browser")
    assert phone.dialog.locator("a").get_attribute("href").startswith(way_out)
    phone.cancel()
    phone.open().play(GOOD_GAME[0])
    expect(phone.dialog).to_be_hidden()


def test_the_wake_lock_is_asked_for_again_after_a_tap(new_phone):
    phone = new_phone()
    phone.page.add_init_script(
        """window.held = 0;
        navigator.wakeLock.request = async () => {
            if (window.event?.type !== "click") throw new Error("no tap");
            return { held: ++held };
        }"""
    )
    phone.open().key("123")
    assert phone.page.evaluate("held") == 1


def test_when_the_server_is_off_the_app_shows_its_own_page_and_comes_back(new_phone, common_server):
    with Proxy(common_server.port) as link:
        phone = new_phone(link.url, locale="ko-KR", service_workers="allow").open()
        phone.play(GOOD_GAME[0])
        phone.page.wait_for_function("navigator.serviceWorker.controller")
        link.intercept = lambda request: b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n"
        link.drop()
        phone.page.reload()
        expect(phone.alert).to_contain_text("서버에 연결할 수 없어요")
        link.intercept = lambda request: None
        link.drop()
        phone.ready().shows(total=3)
