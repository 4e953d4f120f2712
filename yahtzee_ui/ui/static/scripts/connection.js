// The connection to the server. Every event is numbered and kept until the server has dealt with it, so a slow or
// broken connection delays taps but never loses, doubles or reorders them. `ui/page/taps.py` is the other end.
// It leans on NiceGUI's `window.socket` and `emitEvent`.
{
  const SLOW = 1000; // ms for a round trip
  const DEAD = 5000; // ms of silence while an answer is due
  const IDLE = 4000; // ms of silence before a ping
  const now = () => performance.now();

  let pending = []; // sent, or still to be sent, and not yet answered
  let held = []; // input that must wait for the screen, to know what it means
  let count = 0;
  let started = false;
  let stamp, tapped, answers, emit;
  let heard = now();
  let pinged = null;
  let trip = 0;
  let lastPacket = Date.now(); // by the clock that goes on while a phone sleeps
  let givenUp = false; // the connection was away for longer than taps are kept

  const send = (event) => {
    const tap = { number: ++count, event, stamped: event.args[0]?.includes('"stamp"') ?? false, stamp, at: now(), ...tapped };
    tapped = null;
    pending.push(tap);
    if (window.socket.connected && !givenUp) transmit(tap);
    show();
  };
  const transmit = ({ number, event, stamped }) => emit("tap", number, event, stamped);

  const show = () => {
    document.body.toggleAttribute("data-pending", pending.length + held.length > 0);
    scoreboard.echo(pending.filter((tap) => tap.button && (!tap.stamped || tap.stamp === answers.dataset.stamp)));
  };

  const answered = () => {
    const done = Number(answers.dataset.done);
    for (const tap of pending) if (tap.number === done) trip = now() - tap.at;
    pending = pending.filter((tap) => tap.number > done);
    started ||= done > 0;
    if (held.length && held[0].stamp !== answers.dataset.stamp) {
      held = [];
      report(true);
    }
    if (held.length) show(); // first clear the echo, or held input would act on the stand-in picker
    while (held.length && !mustWait()) held.shift().act();
    show();
  };

  const mustWait = () => !started || pending.some((tap) => tap.opens);
  const report = (lost = false) => emitEvent("report", -new Date().getTimezoneOffset(), scoreboard.isWide(), lost);

  const watch = () => {
    if (document.hidden) return;
    const { socket } = window;
    const due = Math.min(pending[0]?.at ?? Infinity, pinged ?? Infinity);
    const silent = now() - Math.max(heard, socket.connected ? due : 0);
    const dead = silent > (socket.connected || !started ? DEAD : SLOW);
    givenUp ||= dead && Date.now() - lastPacket > answers.dataset.kept * 1000;
    const state = givenUp && pending.length + held.length ? "lost" : dead ? "dead" : started && Math.max(trip, now() - due) > SLOW ? "slow" : "";
    if ((document.body.dataset.connection ?? "") !== state) document.body.dataset.connection = state;
    if (!socket.connected) return;
    // A dead socket can look open for half a minute, so hang up and dial again.
    if (silent > 1.5 * DEAD) socket.io.engine.close();
    else if (due === Infinity && now() - heard > (state ? SLOW : IDLE)) ping();
  };

  const ping = () => {
    const at = (pinged = now());
    emit("alive", () => {
      trip = now() - at;
      pinged = null;
    });
  };

  addEventListener("DOMContentLoaded", () => {
    const { socket } = window;
    answers = document.querySelector(".taps");
    new MutationObserver(answered).observe(answers, { attributes: true });
    emit = socket.emit.bind(socket);
    socket.emit = (name, ...data) => (name === "event" ? send(data[0]) : emit(name, ...data));

    socket.io.timeout(8000).reconnectionDelayMax(2000);
    socket.io.opts.requestTimeout = 30_000; // or six unanswered requests would use up the browser's connections
    socket.io.on("packet", () => {
      [heard, lastPacket] = [now(), Date.now()];
      if (givenUp) location.reload();
    });
    socket.on("connect", () => {
      if (givenUp) return;
      pinged = null;
      for (const tap of pending) transmit(Object.assign(tap, { at: now() }));
    });
    // After a time-out NiceGUI reloads, which without a network ends on the browser's error page. Its other
    // remedies stay: a reload for a page that the server has forgotten, and for a proxy's expired login.
    const [remedy] = socket.listeners("connect_error");
    socket.off("connect_error").on("connect_error", (error) => error.message === "timeout" || remedy(error));
    // An update replaces elements whole, so Vue need not watch inside them. That shortens a redraw.
    socket.onAny((kind, update) => {
      if (kind === "update") for (const element of Object.values(update)) if (element?.tag) Vue.markRaw(element);
    });

    document.addEventListener("visibilitychange", () => {
      heard = now();
      if (!document.hidden && socket.connected) ping();
    });
    setInterval(watch, 250);
    report(Boolean(sessionStorage.lost));
    sessionStorage.removeItem("lost");
  });

  addEventListener("pagehide", () => {
    const doubtful = !window.socket.connected || document.body.dataset.connection;
    if (doubtful && (held.length || pending.some((tap) => tap.stamped))) sessionStorage.lost = "yes";
    navigator.sendBeacon(`/left/${window.clientId}`);
  });

  Object.assign(scoreboard, {
    report,
    // `button` is being tapped. It `opens` something if the keyboard will mean another thing afterwards.
    // A tap that follows unanswered ones depends on them, so it gets their stamp.
    stampFor: (button, opens) => {
      tapped = { button, opens };
      if (!pending.some((tap) => tap.stamped)) stamp = answers.dataset.stamp;
      return stamp;
    },
    isHolding: () => !started || held.length > 0,
    isBehind: () => held.length > 0 || mustWait(),
    whenCaughtUp: (act) => {
      if (!scoreboard.isBehind()) return act();
      held.push({ act, stamp: answers.dataset.stamp });
      show();
    },
  });
}
