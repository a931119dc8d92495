// Shows pushes, opens their table on a tap, and renews the subscription. It handles no request.

addEventListener("install", () => self.skipWaiting());
// A worker may send only a page that it controls to another address.
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  // Only the page is taken from the message, so that a tap never leaves this site.
  const page = `${location.origin}/${new URL(url).hash}`;
  event.waitUntil(
    registration.showNotification(title, {
      body,
      icon: "/static/web/notify/icon-192.png",
      // The news of a table replaces the news before it.
      tag: page,
      renotify: true,
      data: page,
    }),
  );
});

async function openPage(page) {
  const tabs = (await clients.matchAll()).filter((tab) => new URL(tab.url).pathname === "/");
  const tab = tabs.find(({ url }) => url === page) ?? tabs[0];
  if (!tab) return clients.openWindow(page);
  // Focus is asked for first, since a browser grants it only for a moment after the tap.
  return Promise.allSettled([tab.focus(), tab.url !== page && tab.navigate(page)]);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});

/** Gives the server the browser's new subscription in place of the one in subscription.js's note. */
async function renew() {
  const cache = await caches.open("push");
  const note = await (await cache.match("/subscription"))?.json();
  const { pushManager } = registration;
  let subscription = await pushManager.getSubscription();
  if (!note || note.endpoint === subscription?.endpoint) return;
  const { id, token, events, name } = note;
  const call = (method, path, body) =>
    fetch(`/api/v1/me/push/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
  if (!subscription) {
    const { public_key: applicationServerKey } = await (await call("GET", "key/")).json();
    if (!applicationServerKey) return;
    subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  }
  const { endpoint, keys } = subscription.toJSON();
  const reply = await call("POST", "", { endpoint, keys, events, name });
  // The next visit to the site tries again.
  if (!reply.ok) return;
  await cache.put("/subscription", new Response(JSON.stringify({ ...(await reply.json()), token })));
  await call("DELETE", `${id}/`);
}

for (const type of ["pushsubscriptionchange", "message"])
  addEventListener(type, (event) => event.waitUntil(navigator.locks.request("push", renew)));
