// The tab's icon and the home-screen badge show that a match apart is waiting.
{
  let usual;
  scoreboard.showTurns = (count) => {
    const icon = document.querySelector("link[rel~=icon]");
    usual ??= icon.href;
    icon.href = count ? "/static/icon-turn.svg" : usual;
    navigator.setAppBadge?.(count).catch(() => {});
  };
  navigator.clearAppBadge?.().catch(() => {}); // The server speaks only if a match waits.
}
