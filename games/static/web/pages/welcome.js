// Coming in as a guest, signing up and logging in. It is shown in place of whichever page needs an
// account, and leaves the address alone, so a link to a table still leads there afterwards.

import { get, post } from "../api/client.js";
import { session } from "../api/session.js";
import { fan } from "../cards/faces.js";
import { guestForm, recoverGuest, tellTimeZone } from "../guests/arrival.js";
import { invitation } from "../guests/invitation.js";
import { _ } from "../languages/gettext.js";
import { forgetPage, rememberPage } from "../login/onward.js";
import { heldInvitation } from "../provider/admission.js";
import { providerButton } from "../provider/button.js";
import { serverName } from "../site/name.js";
import { fill, h } from "../ui/dom.js";
import { NEW_PASSWORD, PASSWORD, USERNAME, checkbox, field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { linkComing } from "./address.js";

const TABS = { guest: _("Guest"), signUp: _("Sign up"), logIn: _("Log in") };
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
  tellTimeZone();
}

const logIn = (mail) =>
  form(
    enter,
    field(_("Username"), "username", NAME),
    field(_("Password"), "password", PASSWORD),
    h(
      "div.stack",
      submit(_("Log in")),
      mail
        ? [
            h("a", { href: "#/enter" }, _("E-mail me a link to log in")),
            h("a", { href: "#/reset" }, _("Forgot your password?")),
          ]
        : h("p.hint", _("If you have lost your password, ask whoever runs this server.")),
    ),
  );

function codeField(registration, admission) {
  if (admission) return h("input", { type: "hidden", name: "code", value: admission });
  const hint = _("Ask whoever runs this server.");
  const attributes = { required: true, autocomplete: "off", hint };
  return registration === "code" && field(_("Club code"), "code", attributes);
}

const signUp = (code, mail) =>
  form(
    register,
    field(_("Username"), "username", { ...NAME, hint: _("3 to 30 of the letters A to Z, digits, _ or -.") }),
    field(_("Password"), "password", NEW_PASSWORD),
    mail &&
      field(_("E-mail (optional)"), "email", {
        type: "email",
        autocomplete: "email",
        hint: _("To hear when it is your turn, and to reset your password."),
      }),
    code,
    checkbox(
      _("A program will play this account"),
      "bot_account",
      false,
      _("It is marked as a bot, for good."),
    ),
    submit(_("Create account")),
  );

function entrance({ registration, mail, guests, provider }, { offer, late }, admission) {
  if (registration === "closed" && !admission) {
    const closed = !provider && h("p.hint", _("This server is not taking new players."));
    return [h("h2", _("Log in")), logIn(mail), closed];
  }
  const [tabs, body] = [h("div.tabs"), h("div")];
  const forms = {
    ...(guests && offer && { guest: guestForm(offer, codeField(registration, admission)) }),
    signUp: signUp(codeField(registration, admission), mail),
    logIn: logIn(mail),
  };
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
          TABS[name],
        ),
      ),
    );
    fill(body, forms[chosen]);
  };
  choose(!admission && (session.returning || late) ? "logIn" : Object.keys(forms)[0]);
  return [tabs, body];
}

// Whoever has got in is where they wanted to be.
session.onChange(() => session.token && forgetPage());

const LAPSED = _("Your login has expired or was ended elsewhere. Log in again to carry on.");

export async function welcomePage({ query }) {
  rememberPage();
  const [server, invited, admission] = await Promise.all([
    get("server/"),
    invitation(query),
    heldInvitation(),
    recoverGuest(),
  ]);
  return h(
    "div.welcome",
    h(
      "section.hero",
      fan(["AS", "JD", "QC", "KH", "8S"]),
      h("h1", h("bdi", serverName)),
      invited.words,
    ),
    h(
      "div.panel.stack",
      session.lapsed && h("p.error", { role: "status" }, LAPSED),
      admission && h("p", _("You are invited to make an account on this server.")),
      providerButton(server.provider, admission),
      entrance(server, invited, admission),
    ),
  );
}
