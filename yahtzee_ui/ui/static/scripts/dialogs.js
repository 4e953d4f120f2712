// The dialog, the browser's Back button, and keeping the focus from falling to the page.
{
  const find = (selector, within = document) => within.querySelector(selector);
  const cancel = () => scoreboard.press(find("dialog [data-action=cancel]") ?? find(".picker [data-action=cancel]"));
  const catchBack = () => history.state?.dialog || history.pushState({ dialog: true }, "");
  addEventListener("cancel", (event) => event.target.matches("dialog") && cancel(), true);
  addEventListener("click", (event) => event.target.matches("dialog") && cancel()); // a tap beside it

  let body;
  scoreboard.openDialog = () => {
    const dialog = find("dialog");
    if (!dialog.children.length) return;
    if (!dialog.open) dialog.showModal();
    catchBack();
    const isNew = body !== dialog.firstElementChild; // a redraw keeps its scrolling and its focus
    body = dialog.firstElementChild;
    if (isNew) dialog.scrollTop = 0;
    ((!isNew && twinOf(focused.at(-1))) || find("[data-first]", dialog) || body).focus({ preventScroll: true });
  };

  // The order to open or close comes just after the content, and a fast key must not fall between the two.
  scoreboard.dialog = () => {
    const dialog = find("dialog");
    if (dialog.children.length && !dialog.open) scoreboard.openDialog();
    if (!dialog.children.length && dialog.open) dialog.close();
    return dialog.open ? dialog : null;
  };

  // The first dialog or picker adds one entry to the browser's history. Back leaves that entry, and closes it.
  // If it was closed in another way, Back goes on past it. Removing it then would race with any navigation.
  addEventListener("popstate", (event) => {
    if (event.state?.dialog) return;
    find("dialog[open], .picker") ? cancel() : history.back();
  });

  const focused = []; // the last few elements that had the focus
  addEventListener("focusin", (event) => {
    if (focused.push(event.target) > 20) focused.shift();
  });

  const canFocus = (element) =>
    element.isConnected && !element.disabled && element.offsetParent && getComputedStyle(element).visibility === "visible";

  // The element itself, or the button that has been drawn in its stead.
  const twinOf = (element) => {
    const scope = find("dialog[open]") ?? document.body;
    if (!element || (scope.contains(element) && canFocus(element))) return element;
    const name = (each) => each.getAttribute("aria-label") ?? each.textContent;
    return [...scope.querySelectorAll("button")].find((each) => name(each) === name(element) && canFocus(each));
  };

  const catchFocus = () => {
    const { activeElement } = document;
    if (!focused.length || (activeElement !== document.body && !activeElement.disabled)) return;
    const fallback = find("dialog[open] .dialog-body") ?? find("main");
    fallback.tabIndex = -1;
    const earlier = focused.findLast((each) => each.matches("button") && canFocus(each));
    for (const each of [twinOf(focused.at(-1)), earlier, fallback]) {
      if (each?.matches("input, select")) continue; // that would bring up a phone's keyboard
      each?.focus({ preventScroll: true });
      if (document.activeElement === each) return;
    }
  };
  addEventListener("DOMContentLoaded", () => {
    const soon = (changes) => {
      if (changes.some(({ addedNodes }) => [...addedNodes].some((node) => node.matches?.(".picker")))) catchBack();
      if (focused.length) requestAnimationFrame(catchFocus);
    };
    new MutationObserver(soon).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled", "open"] });
  });
}
