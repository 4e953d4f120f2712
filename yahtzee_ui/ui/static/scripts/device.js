// What only the device knows or can do: its width, staying awake, the clipboard and the share sheet.
{
  // The same test as the stylesheet's, which is in rem so that large text counts as a small screen.
  scoreboard.isWide = () =>
    innerWidth >= 47.5 * parseFloat(getComputedStyle(document.documentElement).fontSize) &&
    matchMedia("(min-height: 35em)").matches;

  // Plain http has no wake lock.
  const stayAwake = () => {
    if (document.querySelector(".play") && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
  };

  addEventListener("DOMContentLoaded", () => {
    let wide = scoreboard.isWide();
    new ResizeObserver(() => wide !== (wide = scoreboard.isWide()) && scoreboard.beat()).observe(document.body);
    document.addEventListener("visibilitychange", stayAwake);
    stayAwake();
  });

  // It has no clipboard or share sheet either, so the old copy command comes first.
  scoreboard.copy = (button) => {
    const done = () => button.toggleAttribute("data-copied", true);
    const write = (event) => {
      event.clipboardData.setData("text/plain", button.dataset.copy);
      event.preventDefault();
    };
    getSelection().selectAllChildren(button.parentElement); // Safari copies nothing without a selection
    addEventListener("copy", write);
    const copied = document.execCommand("copy");
    removeEventListener("copy", write);
    getSelection().removeAllRanges();
    copied ? done() : navigator.clipboard?.writeText(button.dataset.copy).then(done);
  };

  scoreboard.share = (button) =>
    navigator.share ? navigator.share({ text: button.dataset.copy }).catch(() => {}) : scoreboard.copy(button);

  scoreboard.showCurrent = () => {
    const column = document.querySelector(".sheet-area [data-current]");
    const sheet = column?.closest(".sheet");
    sheet?.scrollTo({ left: column.offsetLeft + column.offsetWidth * 1.5 - sheet.clientWidth });
  };
}
