// What a tap looks like until the server answers: a key shows its face, and a button shows that it was taken.
// It is only a guess about the tray, and the answer replaces it. Nothing here scores or refuses.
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
    for (const { dataset } of dice.length ? buttons : []) {
      if (dataset.key === "back") {
        if (keyed.length) faces[keyed.pop()] = "";
      } else if (dataset.key) {
        if (!faces.includes("")) faces.fill("");
        keyed.push(faces.indexOf(""));
        faces[keyed.at(-1)] = dataset.key;
      } else if (dataset.die) faces[dataset.die] = faces[dataset.die] ? "" : dataset.pips;
    }
    dice.forEach(({ dataset }, index) => {
      if (faces[index] === dataset.face) delete dataset.echo;
      else if (faces[index] !== dataset.echo) dataset.echo = faces[index];
    });
  };
}
