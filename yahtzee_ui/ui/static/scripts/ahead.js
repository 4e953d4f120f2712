// Previews and the score picker, before the server has answered. Both are only looked up in what
// `views/ahead.py` has sent. Nothing here scores or refuses.
{
  const parsed = {};
  const ahead = (name) => {
    const json = document.querySelector(`.ahead[data-${name}]`)?.dataset[name];
    if (json !== parsed[name]?.json) parsed[name] = { json, value: json && JSON.parse(json) };
    return parsed[name]?.value;
  };

  const optionsOf = (faces) => {
    const [usual, card, roll] = [ahead("usual"), ahead("card"), [...faces].sort().join("")];
    if (!usual || !card) return null;
    if (faces.includes("")) return {};
    const pointsOf = (box) => [box, usual.rolls[roll][usual.boxes.indexOf(box.split(".")[0])]];
    return card.rolls[roll] ?? Object.fromEntries(card.boxes.map(pointsOf));
  };

  // `faces` are the dice as the unanswered taps will leave them. With none, the server's word stands.
  scoreboard.echoPreviews = (faces, only) => {
    const options = faces.length ? optionsOf(faces) : null;
    for (const box of document.querySelectorAll("[data-box]:not([data-state=locked]), .box[data-echo]")) {
      const { dataset } = box;
      const guess = only && !only.includes(box) ? "" : options?.[dataset.box];
      const points = options && dataset.box && dataset.state !== "locked" ? String(guess ?? "") : null;
      const echo = points === dataset.points ? null : points;
      if (echo === null && !("echo" in dataset)) continue;
      echo === null ? delete dataset.echo : (dataset.echo = echo);
      // It is written where the server's points will be, so that the same answer has nothing to lay out.
      box.querySelector(".points").firstChild.data = echo ?? ("picking" in dataset ? "?" : dataset.points);
    }
  };

  const make = (tag, attributes, ...children) => {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children.filter(Boolean));
    return element;
  };

  // A button of the stand-in presses its twin in the real picker, as soon as that has come.
  const button = (classes, hook, value, ...children) => {
    const element = make("button", { class: classes, [hook]: value, "data-local": "" }, ...children);
    element.onclick = () => {
      element.dataset.taken = "";
      scoreboard.whenCaughtUp(() => scoreboard.press(document.querySelector(`.part .picker [${hook}="${value}"]`)));
    };
    return element;
  };

  const drawPicker = ({ title, meaning, scores, counts, bonuses, note, extras }, { hint, cancel }) => {
    const score = (points, index) => {
      const bonus = bonuses[points] && make("small", { class: "extra-bonus" }, `+${bonuses[points]}`);
      return button("score", "data-score", points, `${points}`, bonus, index in counts && make("small", {}, `${counts[index]}×`));
    };
    const extra = ([face, points]) => button("score", "data-alike", face, `${points}`, make("span", { class: "die", "data-pips": face }));
    const name = make("div", {}, make("h2", { class: "who" }, title), make("p", { class: "meaning" }, meaning));
    const head = [name, make("p", { class: "shortcuts" }, hint), button("button", "data-action", "cancel", cancel)];
    return make(
      "div",
      { class: "picker", "data-echo": "" },
      make("div", { class: "picker-head" }, ...head),
      make("div", { class: "scores", style: `--count:${scores.length}` }, ...scores.map(score)),
      note && make("p", { class: "picker-note" }, note),
      note && make("div", { class: "scores extras" }, ...extras.map(extra)),
    );
  };

  let wanted, shown, standIn, touched;
  const showPicker = () => {
    if (wanted === shown || touched) return;
    standIn?.remove();
    shown = wanted;
    standIn = wanted && document.querySelector(".tray-area").appendChild(drawPicker(wanted, ahead("pickers")));
  };

  // `buttons` are the unanswered taps. After any but an open box, the turn may be another.
  scoreboard.echoPicker = (buttons) => {
    const pickers = buttons.map(({ dataset }) => dataset.box && ahead("pickers")?.boxes[dataset.box]);
    wanted = pickers.every(Boolean) ? pickers.at(-1) : undefined;
    showPicker();
  };

  // Taken from under a finger, the stand-in would lose its tap.
  addEventListener("pointerdown", (event) => (touched = standIn?.contains(event.target)));
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => touched && setTimeout(() => ((touched = false), showPicker()), 50));
  }
}
