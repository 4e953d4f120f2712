// Only what the browser alone can know or do: the state of the link, keys, focus, the clock and the screen.
(() => {
  const REST = 800; // ms from an answer to the next ping
  const PATIENCE = 1100; // ms without an answer before the link counts as stalled
  const DOUBLE_TAP = 400;
  const wide = matchMedia("(min-width: 820px) and (min-height: 560px)");
  const $ = (selector, within = document) => within.querySelector(selector);
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent);

  // The link. The server answers a beat after everything that was sent before it.
  let beats = 0;
  let awaited = 1; // taps wait until this beat is answered, so that they carry the turn that follows
  let waiting = [];
  let stalled = false;
  let rest, alarm, redial;

  function expectAnswer() {
    clearTimeout(rest);
    alarm ??= setTimeout(() => setStalled(true), beats ? PATIENCE : 4 * PATIENCE);
    return window.socket.connected;
  }

  function beat() {
    if (expectAnswer()) emitEvent("beat", ++beats, -new Date().getTimezoneOffset(), wide.matches);
  }

  // Between taps a bare ping does, at a fraction of the server's work.
  function ping() {
    const sent = beats;
    if (!document.hidden && expectAnswer()) window.socket.emit("alive", () => sent === beats && answered(sent));
  }

  function answered(number) {
    clearTimeout(alarm);
    clearTimeout(rest);
    alarm = null;
    if (number < beats) expectAnswer();
    else rest = setTimeout(ping, REST);
    if (number < awaited) return;
    awaited = 0;
    setStalled(false);
    while (waiting.length && !awaited) waiting.shift()();
  }

  function setStalled(now) {
    stalled = document.body.toggleAttribute("data-stalled", now);
    clearInterval(redial);
    if (!now) return;
    waiting = [];
    // A dead socket can look open for half a minute, so hang up and dial again.
    redial = setInterval(() => window.socket.connected && window.socket.io.engine.close(), 4000);
  }

  function reloadOnceReachable() {
    fetch("/static/icon.svg", { cache: "no-store", signal: AbortSignal.timeout(3000) }).then(
      (response) => (response.ok ? location.reload() : setTimeout(reloadOnceReachable, 1000)),
      () => setTimeout(reloadOnceReachable, 1000),
    );
  }

  addEventListener("DOMContentLoaded", () => {
    const { socket } = window;
    socket.io.timeout(4000).reconnectionDelayMax(2000);
    // NiceGUI reloads after a time-out, which without a network ends on the browser's error page.
    socket.off("connect_error").on("connect_error", (error) => {
      if (error.message === "timeout") socket.io.opts.transports = ["polling", "websocket"];
      if (!socket.active) reloadOnceReachable(); // the server no longer knows this page
    });
    socket.onAny((kind, update) => {
      if (kind !== "update") return;
      // It replaces elements whole, so Vue need not watch inside them. That shortens a redraw.
      for (const element of Object.values(update)) if (element?.tag) Vue.markRaw(element);
      if (!alarm && !awaited && !stalled) answered(beats); // as good as a ping
    });
    socket.on("connect", beat).on("disconnect", beat);
    wide.addEventListener("change", beat);
    document.addEventListener("visibilitychange", () => {
      clearTimeout(alarm);
      alarm = null;
      if (!document.hidden) beat();
      stayAwake();
    });
    beat();
    stayAwake();
  });

  // Taps.
  let last = {};
  let replaying = false;

  function replay(target) {
    const dialog = $("dialog[open]");
    if (!target?.isConnected || (dialog && !dialog.contains(target))) return;
    replaying = true;
    target.click();
    replaying = false;
  }

  addEventListener(
    "click",
    (event) => {
      const target = event.target.closest("button, a");
      if (!target) return;
      const twice = target === last.target && target.matches(".box") && event.timeStamp - last.at < DOUBLE_TAP;
      const held = !replaying && (stalled || twice || (awaited && !target.matches("a, [data-local]")));
      if (!replaying) last = { target, at: event.timeStamp };
      if (held && !target.matches("dialog [data-action=cancel]")) {
        event.preventDefault();
        event.stopPropagation();
        if (!stalled && !twice) waiting.push(() => replay(target));
      } else {
        event.turn = $("[data-turn]")?.dataset.turn;
      }
    },
    true,
  );

  // The second half of a double tap must not roll again, nor hit the box that a closing dialog uncovers.
  const shield = (element) => element.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP);
  let shields = [];

  addEventListener("click", (event) => {
    if (event.target.matches("[data-key]")) for (const each of shields.splice(0)) each.cancel();
    if (event.target.closest("dialog")) shields = shown(".card, .play .sheet").map(shield);
    else if (event.target.matches("[data-action=roll]")) shield(event.target);
    // Keys and dice never change the turn, so nothing has to wait for them.
    if (event.target.closest("button:not([data-key], [data-die])")) {
      awaited = beats + 1;
      beat();
    } else if (event.target.matches("dialog") && performance.now() - opened > DOUBLE_TAP) {
      cancelDialog(); // a tap beside it
    }
  });

  // The keyboard presses the same buttons.
  addEventListener("keydown", (event) => {
    if (!$(".play") || event.altKey || event.target.closest("input, select")) return;
    if ($("dialog[open]") && !awaited) return;
    const command = event.ctrlKey || event.metaKey;
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    let selector;
    if (command) selector = event.code === "KeyZ" || event.key === "z" ? "[data-action=undo]" : null;
    else if (/^[1-6]$/.test(event.key)) selector = `[data-key="${event.key}"], [data-layout=screen] [data-die="${event.key - 1}"]`;
    else if (event.key === "Backspace") selector = "[data-key=back]";
    else if (event.code === "KeyR") selector = "[data-action=roll]";
    else if (step && !$("dialog[open]")) moveAmongBoxes(step, event);
    if (!selector || (command && event.shiftKey)) return;
    event.preventDefault();
    if (stalled || (event.repeat && event.key !== "Backspace")) return;
    last = {};
    const press = () => replay($(selector));
    awaited ? waiting.push(press) : press();
  });

  function moveAmongBoxes(step, event) {
    const boxes = shown("[data-box]");
    let index = boxes.indexOf(document.activeElement);
    if (index < 0 && step < 0) index = 0;
    for (const _ of boxes) {
      index = (index + step + boxes.length) % boxes.length;
      if (boxes[index].tabIndex === 0) return event.preventDefault(), boxes[index].focus();
    }
  }

  // The dialog.
  let opened = 0;
  let body;
  const cancelDialog = () => $("dialog [data-action=cancel]")?.click();
  addEventListener("cancel", (event) => event.target.matches("dialog") && cancelDialog(), true);

  function openDialog() {
    const dialog = $("dialog");
    if (!dialog.children.length) return;
    if (!dialog.open) dialog.showModal();
    if (body !== dialog.firstElementChild) dialog.scrollTop = 0; // a redraw keeps its place
    body = dialog.firstElementChild;
    opened = performance.now();
    ($("[data-first]", dialog) ?? body).focus({ preventScroll: true });
  }

  // Plain http has neither of these two.
  function stayAwake() {
    if ($(".play") && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
  }

  function copy(button) {
    const source = button.previousElementSibling;
    getSelection().selectAllChildren(source);
    const done = () => button.toggleAttribute("data-copied", true);
    if (document.execCommand("copy")) done();
    else navigator.clipboard?.writeText(source.textContent).then(done);
  }

  function showCurrent() {
    const column = $(".sheet [data-current]");
    const sheet = column?.parentElement;
    sheet?.scrollTo({ left: column.offsetLeft + column.offsetWidth * 1.5 - sheet.clientWidth });
  }

  window.scoreboard = { answered, openDialog, copy, showCurrent };
})();
