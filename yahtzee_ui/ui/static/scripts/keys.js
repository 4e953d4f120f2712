// The keyboard presses the same buttons as a finger does.
{
  const find = (selector) => document.querySelector(selector);
  const shown = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((each) => each.offsetParent);
  const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
  const DIE_KEYS = ["KeyA", "KeyS", "KeyD", "KeyF", "KeyG", "KeyH"]; // by position, so that any layout will do

  addEventListener("keydown", (event) => {
    if (event.altKey || event.target.closest("input, select")) return;
    const command = event.ctrlKey || event.metaKey;
    const key = command ? commandOf(event) : /^\d$/.test(event.key) || event.key in STEPS ? event.key : event.code;
    const known = /^(\d|Arrow\w+|Backspace|Escape|KeyR|undo|redo)$/.test(key) || DIE_KEYS.includes(key);
    if (event.key === "Enter" && scoreboard.isHolding()) {
      event.preventDefault();
      return scoreboard.whenCaughtUp(() => scoreboard.press(document.activeElement));
    }
    const dialog = scoreboard.dialog();
    if (!known || !find(".play, dialog[open]") || (dialog && !scoreboard.isBehind() && !/^\d$/.test(key))) return;
    if (key !== "Escape") event.preventDefault();
    // What the key means is decided when the screen is up to date.
    if (!event.repeat || key === "Backspace" || key in STEPS) scoreboard.whenCaughtUp(() => handle(key));
  });

  const commandOf = (event) => {
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.slice(3).toLowerCase();
    return letter === "y" || (letter === "z" && event.shiftKey) ? "redo" : letter === "z" ? "undo" : "";
  };

  const handle = (key) => {
    const dialog = scoreboard.dialog();
    const scores = shown("[data-score]", dialog ?? document);
    const press = (selector) => scoreboard.press(shown(selector, dialog ?? document)[0]);
    if (!dialog && /^(\d|KeyR)$/.test(key) && find("[data-action=hurry]")) press("[data-action=hurry]");
    else if (/^\d$/.test(key)) {
      if (scores.length) typeScore(key, scores, dialog);
      else press(`[data-new-face="${key}"], [data-key="${key}"], [data-layout=screen] [data-die="${key - 1}"]`);
    } else if (dialog) return;
    else if (key in STEPS) moveAmong(scores.length ? scores : shown("[data-box]"), STEPS[key]);
    else if (key === "undo" || key === "redo") press(`[data-action=${key}]`);
    else if (scores.length) key === "Escape" || key === "Backspace" ? press(".picker [data-action=cancel]") : null;
    else if (key === "Backspace") press("[data-key=back]");
    else if (key === "KeyR") press("[data-action=roll]");
    else press(`[data-die="${DIE_KEYS.indexOf(key)}"]`);
  };

  // Digits choose a score, and Enter then takes it. A number that is not on offer chooses nothing.
  const PAUSE = 1500; // ms, after which a digit begins a new number
  let typed = {};
  const typeScore = (digit, scores, dialog) => {
    const goesOn = typed.among === scores[0] && typed.digits.length === 1 && Date.now() - typed.at < PAUSE;
    typed = { among: scores[0], digits: goesOn ? typed.digits + digit : digit, at: Date.now() };
    const score = scores.find((each) => each.dataset.score === typed.digits);
    if (dialog) scoreboard.press(score);
    else (score ?? find(".picker")).focus();
  };

  const moveAmong = (buttons, step) => {
    let index = buttons.indexOf(document.activeElement);
    if (index < 0 && step < 0) index = 0;
    for (const _ of buttons) {
      index = (index + step + buttons.length) % buttons.length;
      if (buttons[index].dataset.state !== "locked") return buttons[index].focus();
    }
  };
}
