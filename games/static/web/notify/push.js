// Web Push for this browser, and the list of an account's browsers in Settings.

import { get, post } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { form, submit } from "../ui/forms.js";
import { chosenEvents, eventChoices, receiverList, refusal } from "./receivers.js";
import { noteSubscription, ownSubscription, supported } from "./subscription.js";

const WORKER = "/service-worker.js";
const BLOCKED = _("This browser blocks notifications from this site. Allow them in its settings.");
// In this order, since each browser also claims to be those after it.
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = ["Android", "iPhone", "iPad", "Mac", "Windows", "Linux"];

// The page's Content-Security-Policy takes a script's address only from a policy.
const policy = window.trustedTypes?.createPolicy("worker", { createScriptURL: () => WORKER });

function browserName() {
  const within = (word) => navigator.userAgent.includes(word);
  const browser = BROWSERS[Object.keys(BROWSERS).find(within)] ?? _("A browser");
  const system = SYSTEMS.find(within);
  // Translators: such as "Firefox on Android".
  return system ? _("{browser} on {system}", { browser, system }) : browser;
}

async function subscribe(events) {
  // First, since Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") throw refusal(BLOCKED);
  const { public_key } = await get("me/push/key/");
  const subscription = await subscribeWith(public_key).catch(() => {
    throw refusal(_("This browser’s push service did not take the subscription. Try again later."));
  });
  const { endpoint, keys } = subscription.toJSON();
  await post("me/push/", { endpoint, keys, events, name: browserName() });
}

async function subscribeWith(applicationServerKey) {
  await navigator.serviceWorker.register(policy?.createScriptURL("") ?? WORKER);
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may have been ended by its service, or belong to another account or key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

const askToSubscribe = () =>
  dialog(_("Notifications in this browser"), (close) =>
    form(
      async (values) => close(await subscribe(chosenEvents(values))),
      eventChoices(),
      submit(_("Turn on")),
    ),
  );

function obstacle() {
  if (!isSecureContext) return _("Browsers allow push only on a site that uses https.");
  if (supported) return null;
  return _(
    "This browser has no push. On an iPhone or iPad, choose Share, then Add to Home Screen, and open the game from there.",
  );
}

export async function browsers() {
  let own = await ownSubscription();
  const offer = h("div.row");
  const turnOn = async () => {
    await askToSubscribe();
    own = await ownSubscription();
    await list.refresh();
  };
  const list = receiverList(
    "me/push/",
    ({ name, endpoint }) => ({
      name: name || _("A browser"),
      tag: endpoint === own?.endpoint && _("this browser"),
    }),
    (all) => {
      if (obstacle()) return fill(offer, h("p.hint", obstacle()));
      if (own) noteSubscription(all, own.endpoint);
      const on = all.some(({ endpoint }) => endpoint === own?.endpoint);
      fill(offer, !on && action("", _("Turn on in this browser"), turnOn));
    },
  );
  await list.refresh();
  return [
    h(
      "p.muted",
      _("On your phone or desktop, also with the page closed, until you log out there."),
    ),
    list.element,
    offer,
  ];
}
