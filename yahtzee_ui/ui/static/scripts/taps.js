// Taps: a double tap counts once, and each tap gets its stamp.
{
  const DOUBLE_TAP = 350; // ms
  // These put a score or a key under the finger, where even a slow second tap would count.
  const UNCOVERS = ".box, .picker button, .dialog-foot button";
  const SLOW_DOUBLE_TAP = 600; // ms
  // Whoever hurries the computer tends to go on tapping, and their own keys come back under that finger.
  const HURRY = 700; // ms, counted from their last tap
  const REPEATABLE = "[data-key], [data-die], [data-new-face]"; // the same key or die may be meant twice

  // For a moment after a press, what was pressed is deaf, and an unseen shield lies on the spot. The second
  // half of a double tap lands on that, whatever the first half has uncovered, even on the next page.
  const shield = document.head.appendChild(document.createElement("style"));
  let guarded = {};
  let timer;

  const guard = (what, until = Date.now() + (what.hurry ? HURRY : what.spot && what.target?.matches(UNCOVERS) ? SLOW_DOUBLE_TAP : DOUBLE_TAP)) => {
    guarded = what;
    const size = what.hurry ? 80 : 44;
    const css = what.spot
      ? `body::after, dialog::after { content: ""; position: fixed; z-index: 99; width: ${size}px; height: ${size}px;
          left: ${what.spot[0] - size / 2}px; top: ${what.spot[1] - size / 2}px; }`
      : "";
    if (shield.textContent !== css) shield.textContent = css;
    clearTimeout(timer);
    if (Object.keys(what).length) timer = setTimeout(() => guard({}), Math.min(until - Date.now(), HURRY));
    guarded.until = until;
  };
  addEventListener("pagehide", () => (sessionStorage.guarded = JSON.stringify({ ...guarded, target: null })));
  const carried = JSON.parse(sessionStorage.guarded ?? "{}");
  if (carried.until > Date.now()) guard(carried, carried.until);

  scoreboard.shield = (event) => guard({ spot: [event.clientX, event.clientY] });

  const swallow = (scoreboard.swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  });

  let pressing = false;
  scoreboard.press = (target) => {
    const dialog = scoreboard.dialog();
    if (!target?.isConnected || (dialog && !dialog.contains(target))) return;
    pressing = true;
    target.click();
    pressing = false;
  };

  addEventListener(
    "click",
    (event) => {
      const target = event.target.closest("button, a, summary") ?? (event.target.matches("dialog") ? event.target : null);
      if (guarded.hurry && event.target === document.body) return guard({ ...guarded });
      if (!target) return;
      if (!pressing) {
        if (target === guarded.target || (guarded.spot && target.matches("dialog"))) return swallow(event);
        const spot = event.detail ? [event.clientX, event.clientY] : null;
        const hurry = target.matches("[data-box], .tray *") && document.querySelector("[data-layout=computer]") !== null;
        guard(target.matches(REPEATABLE) && !hurry ? {} : { target, spot, hurry, enter: guarded.enter });
        if (scoreboard.isHolding() && !target.matches("a, summary, dialog, [data-local]")) {
          scoreboard.whenCaughtUp(() => scoreboard.press(target));
          return swallow(event);
        }
      }
      if (target.matches("button:not([data-local])")) event.stamp = scoreboard.stampFor(target, opens(target));
    },
    true,
  );

  // Keys, dice and the box that locks them leave the tray as it is. Anything else may bring up something new.
  const opens = (button) => {
    if (!button.matches(".box")) return !button.matches("[data-key], [data-die], [data-action=roll]");
    return [...document.querySelectorAll("[data-die]")].some(({ dataset }) => !(dataset.echo ?? dataset.face));
  };

  addEventListener(
    "keydown",
    (event) => {
      if (event.isComposing || event.target.matches(REPEATABLE)) return;
      if (event.key !== "Enter" && !(event.key === " " && event.target.matches("button"))) return guard({});
      if (guarded.enter || event.repeat) return swallow(event);
      guard({ enter: true });
    },
    true,
  );
}
