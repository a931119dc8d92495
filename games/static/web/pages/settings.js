import { get, post, request } from "../api/client.js";
import { session } from "../api/session.js";
import { displayNameForm } from "../guests/display-name.js";
import { keepForm, mayLogOut } from "../guests/keeping.js";
import { anotherDevice } from "../login/devices.js";
import { proof } from "../login/proof.js";
import { notificationsPanel } from "../notify/panel.js";
import { providerPanel } from "../provider/panel.js";
import { action, download } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { NEW_PASSWORD, field, form, select, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { prefer, preference } from "../ui/preferences.js";
import { moment } from "../ui/words.js";
import { addressForm, unusedAddressForm } from "./address.js";
import { overDays } from "./over-days.js";
import { blocks, tokens } from "./settings-lists.js";

const PACES = [
  ["relaxed", "Relaxed"],
  ["quick", "Quick"],
  ["instant", "Instant"],
];
const DECKS = [
  ["two-colour", "Red and black"],
  ["four-colour", "A colour for each suit"],
];

const section = (title, ...children) => h("section.panel.stack", h("h2", title), children);

function display() {
  return h(
    "div.stack",
    { onchange: ({ target }) => prefer(target.name, target.value) },
    select("Pace of other players’ moves", "pace", PACES, preference("pace")),
    select("Card colours", "deck", DECKS, preference("deck"), "Both apply to this browser only."),
  );
}

function password(me, reload) {
  const change = async (values) => {
    await post("me/password/", values);
    toast("Your password is changed, and your other logins, tokens, webhooks and push have ended.");
    reload();
  };
  return form(
    change,
    proof(me, "Current password"),
    field("New password", "new_password", NEW_PASSWORD),
    h("div.row", submit(me.has_password ? "Change password" : "Set a password", "")),
  );
}

function leaveForHome() {
  location.hash = "#/";
  session.end();
}

const deleteAccount = (me) =>
  dialog("Delete your account?", () =>
    form(
      async (values) => {
        await request("DELETE", "me/", values);
        leaveForHome();
        toast("Your account is deleted.");
      },
      h(
        "p",
        "You forfeit your games, and your name and address are erased. This cannot be undone.",
      ),
      proof(me, "Your password"),
      submit("Delete for good", ".danger"),
    ),
  );

async function logOut() {
  if (!(await mayLogOut())) return;
  // Not awaited: someone on a shared computer must be able to leave even when the server is away.
  post("auth/logout/").catch(() => {});
  leaveForHome();
}

export const logOutButton = () => action("", "Log out", logOut);

async function exportData() {
  const data = await get("me/export/");
  try {
    while (data.next) {
      const part = await get(data.next);
      data.games.push(...part.games);
      data.next = part.next;
    }
  } finally {
    // If a part is refused, the rest is still saved, and its `next` says where to go on.
    download(`eights-${session.username}.json`, data);
  }
}

/** A suspended account cannot read `me/`, so it is asked for a password, which it may leave out. */
export const dataButtons = (me = { guest: session.guest }) =>
  h(
    "div.row",
    action("", "Download my data", exportData),
    action(".danger", "Delete my account", () => deleteAccount(me)),
  );

const noticesLink = () => h("a.button", { href: "#/notices" }, "Notices and appeals");

const muteNotice = (until) =>
  `A moderator has muted you in chat ${until.startsWith("9999") ? "for good" : `until ${moment(until)}`}.`;

export async function settingsPage({ reload }) {
  const account = get("me/");
  const [me, { mail, provider }, blockList, tokenList] = await Promise.all([
    account,
    get("server/"),
    blocks(),
    account.then(tokens),
  ]);
  // The account may have been kept on another device.
  if (me.guest !== session.guest) session.begin({ ...me, token: session.token });
  return h(
    "div.page",
    h(
      "div.spread",
      h("div.page-head", h("h1", "Settings"), h("p.muted", `Logged in as ${me.username}`)),
      h("div.row", !me.muted_until && noticesLink(), logOutButton()),
    ),
    me.muted_until && h("div.panel.spread", h("p", muteNotice(me.muted_until)), noticesLink()),
    h(
      "div.columns",
      h(
        "div.stack",
        me.guest && section("Keep this account", keepForm()),
        section("Your name", displayNameForm(me)),
        section("Playing over days", overDays(me)),
        section("At the table", display()),
        await notificationsPanel(me, mail, (mail ? addressForm : unusedAddressForm)(me, reload)),
      ),
      h(
        "div.stack",
        !me.moderator && section("Another device", anotherDevice()),
        !me.guest && section("Password", password(me, reload)),
        await providerPanel(me, provider, reload),
        section("Blocked players", blockList),
        section("Logins and tokens", tokenList),
        section("Your data", dataButtons(me)),
      ),
    ),
  );
}
