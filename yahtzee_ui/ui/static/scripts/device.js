// What only the device knows or can do: its width, staying awake, the clipboard and the share sheet.
{
  // The stylesheet decides what is wide.
  scoreboard.isWide = () => getComputedStyle(document.querySelector(".play") ?? document.body).getPropertyValue("--wide") !== "";

  // Plain http has no wake lock, and Safari grants one only after a tap.
  let lock;
  const stayAwake = async () => {
    if (!document.querySelector(".play") || document.hidden || (lock && !lock.released)) return;
    lock = {};
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
  };
  addEventListener("click", stayAwake);

  // An iOS home-screen app has no Back, so a download must not take its window.
  addEventListener("click", (event) => {
    const download = event.target.closest("a[download]");
    if (download && navigator.standalone) download.target = "_blank";
  });

  // A page that comes back from the browser's cache would show old content under its last choices.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  addEventListener("DOMContentLoaded", () => {
    let wide = scoreboard.isWide();
    new ResizeObserver(() => wide !== (wide = scoreboard.isWide()) && scoreboard.report()).observe(document.body);
    document.addEventListener("visibilitychange", stayAwake);
    stayAwake();
  });

  // Plain http has no clipboard or share sheet, so the old copy command comes first.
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

  // With very large text the page scrolls, and the message area may be far from what was tapped.
  scoreboard.showAlert = () => document.querySelector(".status .alert")?.scrollIntoView({ block: "nearest" });

  scoreboard.showCurrent = () => {
    const column = document.querySelector(".sheet-area [data-current]");
    const sheet = column?.closest(".sheet");
    sheet?.scrollTo({ left: column.offsetLeft + column.offsetWidth * 1.5 - sheet.clientWidth });
  };
}
