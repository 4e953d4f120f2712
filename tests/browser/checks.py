"""Checks that hold for any screen. Each returns what is wrong with the one in sight."""

import io

from axe_playwright_python.base import AXE_SCRIPT
from PIL import Image

SCROLLS = """() => { const page = document.documentElement;
    return [page.scrollWidth > innerWidth, page.scrollHeight > innerHeight]; }"""

# What reaches past the side of the screen or of its dialog. Sheets and the strip scroll inside themselves.
TOO_WIDE = """() => [...document.querySelectorAll("main *, dialog *")]
    .filter((each) => each.offsetParent)
    .filter((each) => !each.closest(".sheet *, .import-sheet *, .strip *, .chart *"))
    .filter((each) => !each.closest(".confetti, .last-turns, .q-uploader"))
    .filter((each) => {
        const room = (each.closest("dialog") ?? document.body).getBoundingClientRect();
        const box = each.getBoundingClientRect();
        return box.right > room.right + 1 || box.left < room.left - 1;
    }).slice(0, 2).map((each) => each.outerHTML.slice(0, 120))"""

# What is typed by a person, or is no word, may be shortened or broken.
FREE_TO_SHORTEN = ".who, .known, .url, .chip-name"

# Measures the words as they are drawn, in the open dialog or else on the page.
MISFITS = r"""(freeToShorten) => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const shown = (element) => element.checkVisibility({visibilityProperty: true});
    const lines = (node, from = 0, to = node.length) => {
        const range = new Range();
        range.setStart(node, from);
        range.setEnd(node, to);
        return [...range.getClientRects()].filter((line) => line.width > 0.5);
    };
    // A line's box is taller than its letters.
    const ink = ({left, right, top, bottom, height}) =>
        ({left: left + 1, right: right - 1, top: top + height / 4, bottom: bottom - height / 4});
    const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

    const broken = (node) => [...node.data.matchAll(/\p{L}{2,}|\d[\d.]+/gu)].some(({0: word, index}) => {
        const [first, last] = [index, index + word.length - 1].map((at) => lines(node, at, at + 1).at(-1));
        return first && last && last.top > first.top + first.height / 2;
    });
    const cut = (node) => {
        for (let holder = node.parentElement; holder !== document.body; holder = holder.parentElement) {
            const {display, overflow} = getComputedStyle(holder);
            if (/auto|scroll/.test(overflow)) return holder === root && root.scrollWidth > root.clientWidth;
            if (["inline", "contents"].includes(display)) continue;
            if (!lines(node).every((line) => inside(ink(line), holder.getBoundingClientRect()))) return true;
        }
        return lines(node).some((line) => line.right > innerWidth);
    };
    const overlaps = (node) =>
        [...node.parentElement.closest(".box, .chip")?.querySelectorAll(".points, .rival, b") ?? []]
            .filter((score) => !score.contains(node))
            .some((score) => lines(node).some((line) => meet(ink(line), score.getBoundingClientRect())));

    const found = [];
    const nodes = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = nodes.nextNode()); ) {
        const element = node.parentElement;
        if (!shown(element) || element.closest(freeToShorten)) continue;
        const flaws = /\p{L}/u.test(node.data) ? [broken, cut, overlaps] : [broken];
        for (const flaw of flaws) if (flaw(node)) found.push(`${flaw.name}: ${node.data}`);
    }
    // A field draws its own words.
    const fields = root.querySelectorAll("select, input[placeholder]");
    const ruler = document.createElement("canvas").getContext("2d");
    for (const field of [...fields].filter(shown)) {
        const {fontWeight, fontSize, fontFamily, paddingLeft, paddingRight} = getComputedStyle(field);
        const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
        const words = field.selectedOptions?.[0]?.text ?? field.placeholder ?? "";
        if (ruler.measureText(words).width > room + 1) found.push(`cut: ${words}`);
    }
    return found;
}"""

# Repeats each real tap on the same spot, at once and again when the screen has had time to change. A page's
# timers keep their order, so these come before the guard lifts, however slow the machine is.
DOUBLE_EVERY_TAP = """
for (const kind of ["click", "keydown"]) {
    addEventListener(kind, (event) => event.isTrusted && (window.lastTap = event), true);
}
addEventListener("click", (first) => {
    const { isTrusted, detail, target, clientX, clientY } = first;
    if (!isTrusted || !detail || target.closest("[data-key], [data-die], [data-new-face]")) return;
    for (const delay of [0, 120, 250]) setTimeout(() => {
        const second = new MouseEvent("click", { bubbles: true, detail: 2, clientX, clientY });
        if (window.lastTap === first) document.elementFromPoint(clientX, clientY)?.dispatchEvent(second);
    }, delay);
}, true);
addEventListener("click", ({ detail, target }) => {
    if (detail === 2 && target.closest("button, a")) console.log("doubled");
});
"""

# Taps each button twice, and stops each tap where it would reach its button, so that the page stays as it is.
TAP_EVERY_BUTTON_TWICE = """() => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const buttons = [...scope.querySelectorAll("button:enabled, a")].filter((each) => each.offsetParent);
    let arrived;
    window.lastTap = null;
    const stop = (event) => { arrived++; event.preventDefault(); event.stopPropagation(); };
    const stampFor = scoreboard.stampFor;
    scoreboard.stampFor = () => {};
    document.addEventListener("click", stop, true);
    const wrong = buttons.filter((button) => {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift", bubbles: true }));
        arrived = 0;
        button.click();
        button.click();
        return arrived !== (button.matches("[data-key], [data-die], [data-new-face]") ? 2 : 1);
    });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift", bubbles: true }));
    document.removeEventListener("click", stop, true);
    scoreboard.stampFor = stampFor;
    return [buttons.length, wrong.map((button) => button.outerHTML)];
}"""

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# At the end of the page or dialog, since axe calls a field too small while it is half under a sticky button.
AXE = """async (runOnly) => {
    const scroller = document.querySelector("dialog[open]") ?? document.documentElement;
    const top = scroller.scrollTop;
    scroller.scrollTop = scroller.scrollHeight;
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    scroller.scrollTop = top;
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`));
}"""

# Lists each line of text that is in sight on felt: its words, its colour, whether it is large, and where.
# The picture that it is compared with shows every animation at its end, so these are ended first.
WORDS_ON_FELT = r"""() => {
    for (const each of document.getAnimations())
        if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
    const isOnFelt = (element) => element && (
        getComputedStyle(element).backgroundImage.includes("conic") || isOnFelt(element.parentElement));
    const found = [];
    const root = document.querySelector("dialog[open]") ?? document.body;
    const nodes = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = nodes.nextNode()); ) {
        const element = node.parentElement;
        if (!node.data.trim() || !isOnFelt(element) || element.closest(":disabled")) continue;
        const { color, fontSize, fontWeight } = getComputedStyle(element);
        const isLarge = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.66 : 24);
        const range = new Range();
        range.selectNode(node);
        for (const { left, right, top, bottom, height } of range.getClientRects()) {
            const ink = [left + 1, top + height / 3, right - 1, bottom - height / 3].map(Math.round);
            const corners = [ink.slice(0, 2), ink.slice(2)];
            const isInSight = (at) => document.elementsFromPoint(...at).slice(0, 2).includes(element);
            if (ink[0] < ink[2] && ink[1] < ink[3] && corners.every(isInSight))
                found.push([node.data, color.match(/[\d.]+/g).slice(0, 3).map(Number), isLarge, ink]);
        }
    }
    return found;
}"""
WITHOUT_WORDS = "* { -webkit-text-fill-color: transparent !important; text-shadow: none !important; }"


def with_text_size(phone, percent):
    """As the browser's own setting does."""
    sizes = {"standard": 16 * percent // 100}
    phone.context.new_cdp_session(phone.page).send("Page.setFontSizes", {"fontSizes": sizes})
    return _redrawn(phone)


def with_size(phone, size):
    phone.page.set_viewport_size({"width": size[0], "height": size[1]})
    return _redrawn(phone)


def _redrawn(phone):
    """Charts follow a change of size a frame later."""
    phone.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    return phone


def misfits(page):
    return page.evaluate(MISFITS, FREE_TO_SHORTEN)


def too_wide(page):
    return [f"too wide: {element}" for element in page.evaluate(TOO_WIDE)]


def scrolls_sideways(page):
    return ["scrolls sideways"] if page.evaluate(SCROLLS)[0] else []


def axe_violations(page, rules=WCAG_22_AA):
    """In both themes, which differ only in colour."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for theme, run_only in [("dark", COLOUR_RULES), ("light", rules)]:
        page.emulate_media(color_scheme=theme)
        found += [f"{theme} {violation}" for violation in page.evaluate(AXE, run_only)]
    return found


def _luminance(colour):
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _contrast(*colours):
    darker, lighter = sorted(_luminance([part / 255 for part in colour]) for colour in colours)
    return (lighter + 0.05) / (darker + 0.05)


def contrasts_on_felt(page):
    """Yield each line of text on felt, its contrast with the worst pixel behind it, and what WCAG AA asks.

    axe cannot judge text on a gradient, so this takes a picture of the screen without its words.
    """
    if lines := page.evaluate(WORDS_ON_FELT):
        picture = page.screenshot(style=WITHOUT_WORDS, scale="css", animations="disabled")
        behind = Image.open(io.BytesIO(picture)).convert("RGB")
        for words, colour, is_large, box in lines:
            pixels = behind.crop(box).getcolors(behind.width * behind.height)
            yield words, min(_contrast(colour, pixel) for _, pixel in pixels), 3 if is_large else 4.5


def faint_on_felt(page, themes=("dark", "light")):
    found = []
    for theme in themes:
        page.emulate_media(color_scheme=theme)
        measured = contrasts_on_felt(page)
        found += [f"{theme} {ratio:.2f}: {words}" for words, ratio, least in measured if ratio < least]
    return found


def taps_that_count_twice(page):
    if not page.evaluate("'scoreboard' in window"):  # a page without scripts has only links
        return ["buttons without a guard"] if page.locator("button").count() else []
    if page.locator("main.tv").count():  # a night's board only shows
        return ["a button on the board"] * page.locator("button").count()
    tried, wrong = page.evaluate(TAP_EVERY_BUTTON_TWICE)
    return [f"counts twice: {button}" for button in wrong] if tried else ["no button to try"]
