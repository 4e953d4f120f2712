// What a tap looks like until the server answers: a key shows its face, and a button shows that it was taken.
// `ahead.js` adds the previews and the picker. It is only a guess, and the answer replaces it.
{
  let taken = [];

  scoreboard.echo = (taps) => {
    const buttons = taps.map((tap) => tap.button);
    for (const button of taken) if (!buttons.includes(button)) delete button.dataset.taken;
    taken = buttons.filter((button) => !button.dataset.key);
    for (const button of taken) button.dataset.taken ??= "";

    const dice = [...document.querySelectorAll("[data-layout=real] [data-die]")];
    const faces = dice.map((die) => die.dataset.face);
    const keyed = [];
    let roll; // the faces before the first other button, after which the card may be another
    for (const { dataset } of dice.length ? buttons : []) {
      if (dataset.key === "back") {
        if (keyed.length) faces[keyed.pop()] = "";
      } else if (dataset.key) {
        if (!faces.includes("")) faces.fill("");
        keyed.push(faces.indexOf(""));
        faces[keyed.at(-1)] = dataset.key;
      } else if (dataset.die) faces[dataset.die] = faces[dataset.die] ? "" : dataset.pips;
      else roll ??= [...faces];
    }
    dice.forEach(({ dataset }, index) => {
      if (faces[index] === dataset.face) delete dataset.echo;
      else if (faces[index] !== dataset.echo) dataset.echo = faces[index];
    });
    // Beside the next turn's dice, only the box that was tapped may keep its points.
    const only = roll && roll.join() !== faces.join() ? buttons.filter(({ dataset }) => dataset.box).slice(0, 1) : null;
    scoreboard.echoPreviews(buttons.length ? (roll ?? faces) : [], only);
    scoreboard.echoPicker(faces.some(Boolean) ? [] : buttons);
  };
}
