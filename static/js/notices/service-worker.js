// Shows pushes, and opens the table on a tap. It caches nothing, and no page lies within its scope.

const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

// Every push must show a notice: Safari takes the permission away otherwise.
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, url } = event.data.json();
  const icon = new URL("../../img/icon-192.png", worker.location).href;
  event.waitUntil(worker.registration.showNotification(title, { body, icon, tag: url, renotify: true }));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.tag));
});

/** @param {string} url */
async function openTable(url) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => page.url.split("#")[0] === url);
  return open ? open.focus() : worker.clients.openWindow(url);
}
