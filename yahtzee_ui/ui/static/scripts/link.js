// The link to the server: whether it is alive, and holding taps back until the screen is up to date.
// It leans on NiceGUI's `window.socket` and `emitEvent`.
{
  const REST = 800; // ms from an answer to the next ping
  const PATIENCE = 1100; // ms without an answer before the link counts as stalled

  // The server answers a beat after everything that was sent before it.
  let beats = 0;
  let awaited = 1; // taps wait until this beat is answered, so that they carry the stamp that follows
  let waiting = [];
  let stalled = false;
  let rest, alarm, redial;

  const expectAnswer = () => {
    clearTimeout(rest);
    alarm ??= setTimeout(() => setStalled(true), beats ? PATIENCE : 4 * PATIENCE);
    return window.socket.connected;
  };

  const beat = () => {
    if (expectAnswer()) emitEvent("beat", ++beats, -new Date().getTimezoneOffset(), scoreboard.isWide());
  };

  // Between taps a bare ping does, at a fraction of the server's work.
  const ping = () => {
    const sent = beats;
    if (!document.hidden && expectAnswer()) window.socket.emit("alive", () => sent === beats && answered(sent));
  };

  const answered = (number) => {
    clearTimeout(alarm);
    clearTimeout(rest);
    alarm = null;
    if (number < beats) expectAnswer();
    else rest = setTimeout(ping, REST);
    if (number < awaited) return;
    awaited = 0;
    setStalled(false);
    while (waiting.length && !awaited) waiting.shift()();
  };

  const setStalled = (now) => {
    stalled = document.body.toggleAttribute("data-stalled", now);
    clearInterval(redial);
    if (!now) return;
    waiting = [];
    // A dead socket can look open for half a minute, so hang up and dial again.
    redial = setInterval(() => window.socket.connected && window.socket.io.engine.close(), 4000);
  };

  const reloadOnceReachable = () => {
    fetch("/static/icon.svg", { cache: "no-store", signal: AbortSignal.timeout(3000) }).then(
      (response) => (response.ok ? location.reload() : setTimeout(reloadOnceReachable, 1000)),
      () => setTimeout(reloadOnceReachable, 1000),
    );
  };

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
    document.addEventListener("visibilitychange", () => {
      clearTimeout(alarm);
      alarm = null;
      if (!document.hidden) beat();
    });
    beat();
  });

  Object.assign(scoreboard, {
    beat,
    answered,
    isReady: () => !awaited && !stalled,
    whenReady: (act) => stalled || (awaited ? waiting.push(act) : act()),
    expectChange: () => {
      awaited = beats + 1;
      beat();
    },
  });
}
