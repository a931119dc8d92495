// Shows pushes, and opens their table on a tap. It caches nothing and handles no request.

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
