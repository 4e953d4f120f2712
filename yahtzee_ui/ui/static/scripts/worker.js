// The service worker. It caches nothing, and only shows `PAGE` in place of a page that cannot be fetched.
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// Without the header that `front.py` puts on every answer, it is a proxy that cannot reach the app.
const isDown = ({ status, headers }) => [502, 503, 504].includes(status) && !headers.has("X-Robots-Tag");
const ownPage = () => new Response(PAGE, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  event.respondWith(fetch(event.request).then((answer) => (isDown(answer) ? ownPage() : answer), ownPage));
});
