// A throw on screen: the dice tumble and land one by one, and only then do the scores show. The faces are the
// server's from the start, and `dice.css` hides them meanwhile.
{
  const TUMBLE = 700; // ms until the last die lands
  const QUICK_TUMBLE = 250; // ms, for a computer at its quick pace
  const TICK = 35; // ms
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const find = (selector) => document.querySelector(selector);

  let flying = []; // each die, and when it lands
  let timer;

  // While the dice cannot be read, `data-blind` lets no finger reach a box or the Roll button.
  const show = () => {
    const rolling = flying.length > 0;
    const blind = find(rolling ? "[data-layout=screen]" : "[data-action=roll][data-taken]");
    document.body.toggleAttribute("data-rolling", rolling);
    document.body.toggleAttribute("data-blind", blind !== null);
  };

  const toss = (dice) => {
    const time = calm.matches ? 0 : find(".tray[data-quick]") ? QUICK_TUMBLE : TUMBLE;
    flying = flying.filter(({ die }) => !dice.includes(die));
    dice.forEach((die, index) => {
      die.dataset.flight = "up";
      flying.push({ die, at: performance.now() + time * (1 - 0.12 * (dice.length - 1 - index)) });
    });
    clearInterval(timer);
    timer = setInterval(land, TICK);
    land();
  };

  const land = (until = performance.now()) => {
    if (!flying.length) return;
    const down = flying.filter(({ die, at }) => at <= until || !die.isConnected || !die.dataset.throw);
    flying = flying.filter((each) => !down.includes(each));
    for (const { die } of down) die.dataset.flight = "down";
    if (down.length) tone(170 + 60 * Math.random(), 0.09, 0.5);
    else if (Math.random() < 0.6) tone(900 + 1400 * Math.random(), 0.02, 0.1);
    if (flying.length) return;
    clearInterval(timer);
    show();
    if (find(".tray[data-cheer]")) cheer();
    else if (find("[data-layout=screen]:not([data-idle])")) buzz(20);
  };

  const cheer = () => {
    [523, 659, 784, 1047].forEach((pitch, index) => tone(pitch, index < 3 ? 0.18 : 0.6, 0.25, 0.11 * index));
    buzz([40, 50, 40, 50, 120]);
  };

  // Sound is one dying tone: short and low it is a knock, shorter and high a rattle, and long a note.
  let audio;
  const loud = () => !document.hidden && find(".tray[data-sound]");
  const buzz = (pattern) => loud() && navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);
  const tone = (frequency, seconds, volume, delay = 0) => {
    if (audio?.state !== "running" || !loud()) return;
    const at = audio.currentTime + delay;
    const [wave, level] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    level.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + seconds);
    wave.connect(level).connect(audio.destination);
    wave.start(at);
    wave.stop(at + seconds);
  };

  new MutationObserver((changes) => {
    const changed = (name) => changes.filter((each) => each.attributeName === name).map((each) => each.target);
    // Dice that Undo brings back were not thrown just now.
    const thrown = changed("data-throw").filter((die) => die.dataset.throw && die.closest("[data-fresh]"));
    if (thrown.length) toss([...document.querySelectorAll("[data-die]")].filter((die) => thrown.includes(die)));
    else if (changed("data-cheer").some((tray) => tray.dataset.cheer) && !flying.length) cheer();
    show();
  }).observe(document.body, { subtree: true, attributeFilter: ["data-throw", "data-cheer", "data-taken"] });

  // Any tap or key skips the tumble. One that was aimed at something unreadable does no more than that.
  const isBlind = () => "blind" in document.body.dataset;
  addEventListener("pointerdown", (event) => {
    if (flying.length && isBlind() && !event.target.closest("button, a, dialog")) scoreboard.shield(event);
    land(Infinity);
  });
  const skip = (event, presses) => {
    if (presses && isBlind() && event.target.closest("[data-box]")) scoreboard.swallow(event);
    if (event.key || event.defaultPrevented) land(Infinity);
  };
  addEventListener("keydown", (event) => skip(event, ["Enter", " "].includes(event.key)), true);
  addEventListener("click", (event) => skip(event, true), true);

  // The cheer for a scored Yahtzee ends at this phone's first tap or key. Dice that were seen have had their fanfare.
  // Its card stays until the click, which would otherwise land on a box that was hidden beneath it.
  const endCheer = ({ type, target }) => {
    if (type !== "pointerdown" || !target.closest(".cheer .hero")) find(".cheer")?.setAttribute("data-seen", "");
  };
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, endCheer, true);
  addEventListener("click", (event) => event.target.closest(".cheer .hero") && endCheer(event), true);
  addEventListener("animationstart", ({ target }) => target.matches(".cheer[data-fanfare]") && cheer());

  // Browsers make no sound before a tap.
  addEventListener("click", () => loud() && window.AudioContext && (audio ??= new AudioContext()).resume(), true);
}
