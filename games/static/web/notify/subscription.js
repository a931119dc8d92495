// @ts-check
// This browser's push subscription, and the note from which the service worker renews it.

import { get } from "../api/client.js";
import { session } from "../api/session.js";

// The service worker cannot read localStorage, so the note is in a cache.
const CACHE = "push";
const NOTE = "/subscription";

export const supported = "serviceWorker" in navigator && "PushManager" in window;

export async function ownSubscription() {
  const worker = supported && (await navigator.serviceWorker.getRegistration());
  return worker ? worker.pushManager.getSubscription() : null;
}

/** @returns {Promise<{endpoint: string} | undefined>} */
const readNote = async () => (await caches.match(NOTE, { cacheName: CACHE }))?.json();

/**
 * Notes what the server holds for this browser, or that the player has removed it.
 * @param {Schemas["PushSubscription"][]} all The account's subscriptions.
 * @param {string} endpoint This browser's.
 */
export async function noteSubscription(all, endpoint) {
  const own = all.find((each) => each.endpoint === endpoint);
  if (own) {
    const note = JSON.stringify({ ...own, token: session.token });
    await (await caches.open(CACHE)).put(NOTE, new Response(note));
  } else if ((await readNote())?.endpoint === endpoint) await caches.delete(CACHE);
}

async function review() {
  if (!session.token) {
    // The server may not have heard of the logout, and this may be a shared computer.
    await caches.delete(CACHE);
    await (await ownSubscription())?.unsubscribe();
    return;
  }
  const [note, own] = await Promise.all([readNote(), ownSubscription()]);
  // Without its note, a subscription could not be renewed.
  if (own && !note) await noteSubscription((await get("me/push/")).results, own.endpoint);
  // Not every browser tells the service worker when it replaces a subscription.
  if (note && note.endpoint !== own?.endpoint)
    (await navigator.serviceWorker.ready).active?.postMessage("renew");
}

/** Renews a subscription that the browser has replaced, and ends it with the login. */
export function lookAfterPush() {
  if (!supported) return;
  // A private window may refuse its storage, and then has no push either.
  const attempt = () => review().catch(() => {});
  session.onChange(attempt);
  attempt();
}
