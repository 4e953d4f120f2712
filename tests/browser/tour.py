"""Every screen and dialog, one after another, for the checks and pictures that need them all.

To add a stop, go there in one of the parts, wait until it shows, and yield its name. A part is a generator
marked `@part`, and must work on a new phone as well as after the others.
"""

from random import Random

from playwright.sync_api import expect

from tests.notation import GOOD_GAME, backup_of, finished, match

NAMES = {
    "de": "Jürgen,Annegret,Max",
    "en": "Minji,Alexandria Featherstone,Sam",
    "ko": "민지,준호,서연",
    "sv": "Åsa,Torbjörn,Mats",
    "longest": ",".join(["Grandma Rosemary Wombell", "김수한무거북이와" * 3, "W" * 24]),
}
CROWD = "Alexandria Featherstone,김수한무거북이와두루미삼천갑자,Sam,서연,Maximilian,Jo,Wolfgang Amadeus,준호"


PARTS = {}


def part(walk):
    PARTS[walk.__name__.lstrip("_")] = walk
    return walk


def tour(phone, guest, language, parts=PARTS):
    """Yields each stop's name, and the phone that shows it: the host's, unless the part names another."""
    for name in parts:
        for stop in PARTS[name](phone, guest, NAMES[language]):
            yield (stop, phone) if isinstance(stop, str) else stop


def _in_dialog(phone, selector):
    expect(phone.dialog.locator(selector).first).to_be_visible()


def _switch_view(phone):
    before = phone.page.locator(".play").get_attribute("data-view")
    phone.unshielded().find(".icon.view").click()
    expect(phone.page.locator(".play")).not_to_have_attribute("data-view", before)


@part
def _solo(phone, guest, names):
    phone.open()
    yield "first-visit"
    phone.play(*GOOD_GAME[1:4], *GOOD_GAME[10:12])
    phone.key("33355")
    phone.shows(roll=1)
    yield "previews"
    _switch_view(phone)
    yield "other-view"
    _switch_view(phone)
    phone.box("ones").click()
    _in_dialog(phone, "[data-action=accept]")
    yield "zero"
    phone.cancel()
    phone.key("44444")
    phone.shows(roll=2)
    yield "joker"
    phone.die(4).click()
    phone.box("fives").click()
    expect(phone.alert).to_be_visible()
    yield "refusal"
    phone.action("mend").click()
    _in_dialog(phone, "[data-action=uncount]")
    yield "typo"
    phone.cancel()
    phone.key("1")
    phone.lock("four_kind")
    phone.menu()
    yield "menu"
    phone.cancel()
    phone.settings()
    yield "settings"
    phone.cancel()
    phone.menu("book")
    _in_dialog(phone, ".examples")
    yield "rules-and-coach"
    phone.cancel()
    for grants, hook in [("member", "invite-url"), ("standings", "standings-url")]:
        phone.menu()
        phone.find(f"[data-grants={grants}]").click()
        _in_dialog(phone, f"[data-show={hook}]")
        yield f"share-{grants}"
        if grants == "standings":
            phone.find("[data-grants=view]").click()
            _in_dialog(phone, '.url[data-value$="?watch"]')
            yield "share-watch"
        phone.cancel()
    phone.box("five_kind").click()
    _in_dialog(phone, ".another")
    yield "another-yahtzee"
    phone.cancel()
    for item, name in [
        ("reset", "reset"),
        ("next-game", "stop"),
        ("players", "solo-players"),
        ("share", "share-unnamed"),
    ]:
        phone.menu(item)
        expect(phone.dialog.locator(".item")).to_have_count(0)
        yield name
        phone.cancel()
    phone.menu("share")
    phone.dialog.locator(".warning").click()
    phone.accept()
    phone.action("undo").click()
    expect(phone.action("redo")).to_be_visible()
    yield "undone"
    phone.action("redo").click()
    phone.answered()
    phone.box("chance").click()
    expect(phone.find(".picker")).to_be_visible()
    yield "picker-chance"
    phone.action("cancel").click()
    phone.box("threes").click()
    phone.find('[data-new-face="6"]').click()
    expect(phone.find(".corrected")).to_contain_text("6")
    yield "correct"
    phone.dialog.locator(".choices .choice").last.click()
    _in_dialog(phone, "[data-score]")
    yield "correct-score"
    phone.cancel()
    phone.play(GOOD_GAME[0], *GOOD_GAME[4:7], *GOOD_GAME[8:10], GOOD_GAME[12])
    _in_dialog(phone, ".answer")
    yield "result"
    phone.cancel()
    yield "finished"


@part
def _party(phone, guest, names):
    phone.open(f"/new?players={names}&rules=poker")
    yield "setup"
    phone.start(CROWD, "yatzy")
    phone.play("66655 two_pairs", "12345 small_straight", "44412 fours")
    phone.switch_coach()
    phone.key("33356")
    expect(phone.find("[data-die][data-advised]").first).to_be_visible(timeout=120_000)
    yield "crowd-coached"
    _switch_view(phone)
    yield "crowd-other-view"
    _switch_view(phone)
    phone.find(".coach-line").click()
    _in_dialog(phone, "table")
    yield "coach-choices"
    phone.cancel()
    if phone.find(".card").count():  # the sheet shows everyone as it is
        phone.find(".chip").first.click()
        expect(phone.find("[data-looking]")).to_be_visible()
        yield "looking"
    phone.menu("players")
    _in_dialog(phone, ".rows")
    yield "players"
    phone.find(".name-button").first.click()
    _in_dialog(phone, "input")
    yield "name"
    phone.cancel()
    phone.switch_coach(0)
    phone.open("/new?rules=kniffel:bonus_at=60,order=down").find("summary").click()
    expect(phone.find(".house-fields")).to_be_visible()
    yield "house-rules"


@part
def _couple(phone, guest, names):
    phone.start(",".join(names.split(",")[::2]))
    phone.play(
        "11123 ones",
        "22345 ones",
        "33312 threes",
        "55552 four_kind",
        "66666 five_kind",
        "12346 small_straight",
    )
    phone.key("44444")
    phone.shows(roll=1)
    yield "couple"
    _switch_view(phone)
    yield "couple-other-view"
    _switch_view(phone)
    phone.lock("fours")
    phone.box("fives").click()
    expect(phone.find(".picker")).to_be_visible()
    yield "picker"
    phone.action("cancel").click()
    phone.box("three_kind").click()
    expect(phone.find('.picker [data-score="30"]')).to_be_visible()
    yield "picker-sum"
    phone.action("cancel").click()
    phone.box("four_kind").click()
    _in_dialog(phone, ".corrected")
    yield "correct-whose"
    phone.cancel()
    phone.menu("players")
    phone.action("add-player").click()
    _in_dialog(phone, "input")
    yield "latecomer"
    phone.cancel()
    phone.menu("players")
    phone.action("skip").click()
    expect(phone.dialog).to_be_hidden()
    phone.unshielded().play("66543 chance")
    expect(phone.action("away")).to_be_visible()
    yield "still-away"


@part
def _ways(phone, guest, names):
    phone.start(names, "yacht", dice="screen")
    phone.action("roll").click()
    phone.die(1).click()
    expect(phone.die(1)).to_have_attribute("data-state", "held")
    yield "screen-dice"
    phone.start(names.split(",")[0], more="&computer=fair")
    phone.switch_chances()
    phone.score("chance 22")
    phone.action("hurry").click()
    phone.shows(player=names.split(",")[0])
    expect(phone.find("[data-show=chance]")).to_be_visible()
    yield "chances"
    phone.switch_chances()
    phone.start("", "yahtzee:joker=forced", games=1)
    phone.score("chance 22", "five_kind 50")
    phone.key("44444")
    expect(phone.box("ones")).to_have_attribute("data-state", "barred")
    yield "barred"
    phone.open("/rules/yahtzee:joker=forced")
    yield "rules"
    phone.start(",".join(names.split(",")[::2]), "maxi-yatzy:rolls=saved")
    phone.play(
        "444466 tower", "123455 small_straight", "666512 sixes", "222555 villa", "123456 full_straight"
    )
    phone.key("335556")
    phone.shows(roll=1)
    yield "maxi-yatzy"
    phone.find("button.roll-count").click()
    _in_dialog(phone, "select")
    yield "saved-rolls"
    phone.cancel()


@part
def _columns(phone, guest, names):
    phone.start(",".join(names.split(",")[:2]), "triple-yahtzee", games=1)
    phone.play("66666 five_kind.3", "33312 threes.2", "23456 large_straight", "55552 four_kind.3")
    phone.key("33355")
    phone.shows(roll=1)
    yield "triple"
    _switch_view(phone)
    yield "triple-other-view"
    _switch_view(phone)


@part
def _history(phone, guest, names):
    random = Random(5)
    matches = [finished(random, days, names=names.split(","), way="screen") for days in range(1, 6)]
    crowd = finished(random, 6, names=CROWD.split(","), rules="yatzy", length=1)
    others = [crowd, finished(random, 7, length=1), match(GOOD_GAME[0], names=names.split(",")[:2])]
    phone.restore(b"date,name\n")
    _in_dialog(phone, ".alert:not(:empty)")
    yield "not-restored"
    phone.restore(backup_of(*matches, *others))
    _in_dialog(phone, "[role=status]")
    yield "restored"
    phone.open("/history/import")
    yield "import"
    first, second, *_ = names.split(",")
    cells = f"Ours\nDate\t{first}\t{second}\tZoe\tNote\n03/04/2025\t231\t262\t199\t☀\nTotal\t231\t262"
    phone.find("textarea").fill(cells)
    phone.find("textarea + button").click()
    expect(phone.find(".import-sheet")).to_be_visible()
    yield "preview"
    while still_open := int(phone.value("import-questions")):
        phone.unshielded().find(".question:not(.settled) button").first.click()
        phone.shows(import_questions=still_open - 1)
    phone.shows(import_games=1)
    yield "answered"
    phone.unshielded().action("accept").click()
    expect(phone.find(".saved")).to_be_visible()
    yield "imported"
    phone.open("/history/data")
    yield "data"
    phone.open("/history/add").find("[inputmode]").first.fill("247")
    phone.action("accept").click()
    expect(phone.find(".saved")).to_be_visible()
    yield "add"
    phone.open("/history")
    yield "history"
    phone.find(".search").click()
    _in_dialog(phone, ".months")
    yield "months"
    phone.open(f"/history/rivals?a={first}&b={second}")
    expect(phone.find(".chart svg")).to_be_visible()
    yield "rivals"
    phone.open(f"/history/stats?player={first}")
    expect(phone.find(".chart svg")).to_have_count(2, timeout=60_000)
    yield "stats"
    phone.open("/history/standings?when=range&from=2026-01-01")
    expect(phone.find(".chart svg")).to_be_visible()
    yield "standings"
    phone.open("/history/clear")
    yield "clear"
    phone.open(f"/history/{matches[0].id}")
    for fold in phone.find("summary").all():
        fold.click()
    expect(phone.find(".swing")).to_have_count(3, timeout=60_000)
    yield "match"
    phone.find(".rows .button").first.click()
    _in_dialog(phone, "input")
    yield "someone-else"
    phone.cancel()
    phone.find(".page-bar button").click()
    _in_dialog(phone, "[type=date]")
    yield "date-and-note"
    phone.cancel()
    phone.open(f"/history/{matches[1].id}").action("delete").click()
    expect(phone.find(".notice")).to_be_visible()
    yield "undo-bar", phone.ready()
    phone.open("/history/deleted")
    yield "bin"
    phone.find(".binned .warning").click()
    _in_dialog(phone, ".danger")
    yield "delete-for-good"
    guest.open("/history")
    expect(guest.find('.panel a[href="/join"]')).to_be_visible()
    yield "played-here-before", guest
    phone.open(f"/history/{matches[0].id}/review/1")
    expect(phone.find(".chart svg")).to_be_visible()
    yield "review"
    phone.open("/people")
    yield "people"
    phone.find(".person-row").first.click()
    _in_dialog(phone, ".swatch")
    yield "person"
    phone.page.goto(f"{phone.url}/nowhere")
    yield "not-found"


@part
def _shared(phone, guest, names):
    phone.start(names, games=1)
    path = phone.share()
    guest.open("/table/AAAAAA")
    yield "dead-code", guest
    guest.open(path)
    yield "seats", guest
    phone.play(GOOD_GAME[0])
    guest.open(f"{path}?watch")
    yield "watcher", guest
    guest.sit(path, 1)
    yield "my-turn", guest
    phone.menu("share")
    _in_dialog(phone, ".warning")
    phone.dialog.locator(".wrapping .choice").first.click()
    expect(phone.dialog.locator(".wrapping .choice[aria-pressed=true]")).to_be_visible()
    yield "share"
    phone.cancel()
    guest.page.goto("about:blank")
    phone.play(GOOD_GAME[0])
    guest.open(path).shows(player=names.split(",")[2])
    expect(guest.find(".line")).to_contain_text(names.split(",")[0])
    yield "scored-for-you", guest
    phone.play(GOOD_GAME[0], *(turn for turn in GOOD_GAME[1:-1] for _ in range(3)))
    phone.play("66543 chance", "66543 chance", "11234 chance")
    _in_dialog(phone, ".ranking")
    yield "winners"
    phone.cancel()


@part
def _family(phone, guest, names):
    phone.start(names).play(GOOD_GAME[0])
    guest.start("Zed").play(GOOD_GAME[0])
    phone.open("/scoreboard")
    invitation, standings = phone.path_in("invite-url"), phone.path_in("standings-url")
    guest.open(standings)
    yield "standings-link", guest
    guest.open(invitation).find(".known").last.click()
    yield "invitation", guest
    guest.action("accept").click()
    guest.page.locator(".play").wait_for()
    guest.ready().menu()
    yield "member-menu", guest
    guest.open(f"/new?players={names}").action("accept").click()
    _in_dialog(guest, "input")
    yield "playing-elsewhere", guest
    guest.open("/scoreboard")
    yield "scoreboard", guest
    phone.find(".devices li:nth-child(2) .button").click()
    _in_dialog(phone, ".warning")
    yield "manage-device"
    phone.cancel()
    guest.start("Yan,Zed").play(GOOD_GAME[0])
    phone.start("Vi,Wim").play(*GOOD_GAME[1:3])
    phone.open("/matches")
    expect(phone.find("[data-match][data-turn=yours]").first).to_be_visible()
    yield "matches"
    own_link = phone.open("/scoreboard?own-link").path_in("own-url")
    yield "another-device"
    guest.open(own_link)
    yield "own-link", guest


def _roll_and_lock(phone):
    phone.unshielded().action("roll").click()
    phone.lock(phone.find('[data-box][data-state="preview"]').first.get_attribute("data-box"))


@part
def _coming_back(phone, guest, names):
    phone.open(f"/new?players={names}&dice=screen&games=1&apart=1")
    yield "set-up-apart"
    phone.action("accept").click()
    phone.page.locator("[data-seat], .play").first.wait_for()
    if phone.find('[data-seat="0"]').is_visible():
        phone.find('[data-seat="0"]').click()
    path = phone.path_in("table-url")
    yield "apart-link"
    phone.cancel()
    guest.sit(path, 1)
    _roll_and_lock(phone)
    expect(phone.action("nudge")).to_be_visible()
    yield "apart-waiting"
    yield "apart-my-turn", guest
    phone.open("/matches")
    yield "matches-apart"
    guest.open("/daily")
    yield "daily-card", guest
    for _ in GOOD_GAME:
        _roll_and_lock(guest)
    guest.open("/daily").find(".link-row").first.wait_for(timeout=60_000)
    yield "daily-scores", guest
    guest.open("/practise").find('[data-box][data-state="preview"]').first.click()
    _in_dialog(guest, "table")
    yield "practice", guest


@part
def _night(phone, guest, names):
    phone.open(f"/night/new?players={names},Zoe,Yann,Uta&rounds=2")
    yield "night-set-up"
    phone.action("accept").click()
    phone.find("[data-table]").first.wait_for()
    phone.ready()
    yield "night"
    guest.open("/" + phone.find("[data-table]").first.get_attribute("data-value").split("/", 3)[3])
    yield "night-table", guest
    guest.open("/" + phone.value("board-url").split("/", 3)[3])
    yield "night-board", guest
    phone.find("[data-table] button").first.click()
    phone.dialog.wait_for()
    yield "night-totals"
