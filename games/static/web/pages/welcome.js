// Signing up and logging in. It is shown in place of whichever page needs an account, and leaves
// the address alone, so a link to a table still leads there afterwards.

import { get, post, request } from "../api/client.js";
import { session } from "../api/session.js";
import { fan } from "../cards/faces.js";
import { linkGreeting } from "../table/preview.js";
import { serverName } from "../site/name.js";
import { fill, h } from "../ui/dom.js";
import { NEW_PASSWORD, PASSWORD, USERNAME, checkbox, field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { linkComing } from "./address.js";

const NAME = { ...USERNAME, autocomplete: "username" };

async function enter({ username, password }) {
  const credentials = { username: username.trim(), password };
  try {
    session.begin(await post("auth/login/", credentials));
  } catch (problem) {
    if (problem.code !== "suspended") throw problem;
    // Its token opens no page but the one that says why, and offers what is left to do.
    session.begin(problem.body);
  }
}

async function register({ username, password, email, code, bot_account }) {
  const account = { username: username.trim(), password, email: email || undefined, code };
  session.begin(await post("accounts/", { ...account, bot_account: Boolean(bot_account) }));
  if (email) toast(linkComing(email));
  // Only a convenience: Settings shows the zone, and can change it.
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  request("PATCH", "me/", { timezone: timeZone }).catch(() => {});
}

const logIn = (mail) =>
  form(
    enter,
    field("Username", "username", NAME),
    field("Password", "password", PASSWORD),
    h(
      "div.stack",
      submit("Log in"),
      mail
        ? h("a", { href: "#/reset" }, "Forgot your password?")
        : h("p.hint", "If you have lost your password, ask whoever runs this server."),
    ),
  );

const signUp = (registration, mail) =>
  form(
    register,
    field("Username", "username", { ...NAME, hint: "3 to 30 letters, digits, _ or -." }),
    field("Password", "password", NEW_PASSWORD),
    mail &&
      field("E-mail (optional)", "email", {
        type: "email",
        autocomplete: "email",
        hint: "To hear when it is your turn, and to reset your password.",
      }),
    registration === "code" &&
      field("Club code", "code", {
        required: true,
        autocomplete: "off",
        hint: "Ask whoever runs this server.",
      }),
    checkbox(
      "A program will play this account",
      "bot_account",
      false,
      "It is marked as a bot, for good.",
    ),
    submit("Create account"),
  );

function entrance(registration, mail) {
  if (registration === "closed") {
    return [h("h2", "Log in"), logIn(mail), h("p.hint", "This server is not taking new players.")];
  }
  const [tabs, body] = [h("div.tabs"), h("div")];
  const forms = { "Sign up": signUp(registration, mail), "Log in": logIn(mail) };
  const choose = (chosen) => {
    fill(
      tabs,
      Object.keys(forms).map((name) =>
        h(
          "button",
          {
            type: "button",
            "aria-pressed": name === chosen,
            "data-key": name,
            onclick: () => choose(name),
          },
          name,
        ),
      ),
    );
    fill(body, forms[chosen]);
  };
  choose(session.returning ? "Log in" : "Sign up");
  return [tabs, body];
}

function greeting(query) {
  const club = location.hash.match(/^#\/clubs\/([\w-]{36})/);
  if (club) {
    const code = query.get("invite_code");
    return import("../clubs/link.js").then((link) => link.clubGreeting(club[1], code));
  }
  const cup = location.hash.match(/^#\/tournaments\/([\w-]{36})/);
  if (cup) {
    const code = query.get("invite_code");
    return import("../tournaments/link.js").then((link) => link.tournamentGreeting(cup[1], code));
  }
  const table = location.hash.match(/^#\/games\/([\w-]+)/);
  return table && query.has("invite_code")
    ? linkGreeting(table[1], query.get("invite_code"))
    : "Be first to lose your cards. Play friends or bots, in one sitting or a turn a day.";
}

const LAPSED = "Your login has expired or was ended elsewhere. Log in again to carry on.";

export async function welcomePage({ query }) {
  const [{ registration, mail }, words] = await Promise.all([get("server/"), greeting(query)]);
  return h(
    "div.welcome",
    h(
      "section.hero",
      fan(["AS", "JD", "QC", "KH", "8S"]),
      h("h1", serverName),
      h("p", words),
    ),
    h(
      "div.panel.stack",
      session.lapsed && h("p.error", { role: "status" }, LAPSED),
      entrance(registration, mail),
    ),
  );
}
