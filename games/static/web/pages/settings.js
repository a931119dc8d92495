import { get, post, request } from "../api/client.js";
import { session } from "../api/session.js";
import { displayNameForm } from "../guests/display-name.js";
import { keepForm, mayLogOut } from "../guests/keeping.js";
import { _, pgettext } from "../languages/gettext.js";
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
  ["relaxed", pgettext("pace of moves", "Relaxed")],
  ["quick", pgettext("pace of moves", "Quick")],
  ["instant", pgettext("pace of moves", "Instant")],
];
const DECKS = [
  ["two-colour", _("Red and black")],
  ["four-colour", _("A colour for each suit")],
];

const section = (title, ...children) => h("section.panel.stack", h("h2", title), children);

function display() {
  return h(
    "div.stack",
    { onchange: ({ target }) => prefer(target.name, target.value) },
    select(_("Pace of other players’ moves"), "pace", PACES, preference("pace")),
    select(
      _("Card colours"),
      "deck",
      DECKS,
      preference("deck"),
      _("Both apply to this browser only."),
    ),
  );
}

function password(me, reload) {
  const change = async (values) => {
    await post("me/password/", values);
    toast(
      _("Your password is changed, and your other logins, tokens, webhooks and push have ended."),
    );
    reload();
  };
  return form(
    change,
    proof(me, _("Current password")),
    field(_("New password"), "new_password", NEW_PASSWORD),
    h("div.row", submit(me.has_password ? _("Change password") : _("Set a password"), "")),
  );
}

function leaveForHome() {
  location.hash = "#/";
  session.end();
}

const deleteAccount = (me) =>
  dialog(_("Delete your account?"), () =>
    form(
      async (values) => {
        await request("DELETE", "me/", values);
        leaveForHome();
        toast(_("Your account is deleted."));
      },
      h(
        "p",
        _("You forfeit your games, and your name and address are erased. This cannot be undone."),
      ),
      proof(me, _("Your password")),
      submit(_("Delete for good"), ".danger"),
    ),
  );

async function logOut() {
  if (!(await mayLogOut())) return;
  // Not awaited: someone on a shared computer must be able to leave even when the server is away.
  post("auth/logout/").catch(() => {});
  leaveForHome();
}

export const logOutButton = () => action("", _("Log out"), logOut);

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
    action("", _("Download my data"), exportData),
    action(".danger", _("Delete my account"), () => deleteAccount(me)),
  );

const noticesLink = () => h("a.button", { href: "#/notices" }, _("Notices and appeals"));

const muteNotice = (until) =>
  until.startsWith("9999")
    ? _("A moderator has muted you in chat for good.")
    : _("A moderator has muted you in chat until {time}.", { time: moment(until) });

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
      h(
        "div.page-head",
        h("h1", _("Settings")),
        h("p.muted", _("Logged in as {name}", { name: me.username })),
      ),
      h("div.row", !me.muted_until && noticesLink(), logOutButton()),
    ),
    me.muted_until && h("div.panel.spread", h("p", muteNotice(me.muted_until)), noticesLink()),
    h(
      "div.columns",
      h(
        "div.stack",
        me.guest && section(_("Keep this account"), keepForm()),
        section(_("Your name"), displayNameForm(me)),
        section(_("Playing over days"), overDays(me)),
        section(_("At the table"), display()),
        await notificationsPanel(me, mail, (mail ? addressForm : unusedAddressForm)(me, reload)),
      ),
      h(
        "div.stack",
        !me.moderator && section(_("Another device"), anotherDevice()),
        !me.guest && section(_("Password"), password(me, reload)),
        await providerPanel(me, provider, reload),
        section(_("Blocked players"), blockList),
        section(_("Logins and tokens"), tokenList),
        section(_("Your data"), dataButtons(me)),
      ),
    ),
  );
}
