// Where the links in mail lead, and the form that asks for one. None of these needs a login.

import { get, post } from "../api/client.js";
import { session } from "../api/session.js";
import { recoverGuest } from "../guests/arrival.js";
import { _ } from "../languages/gettext.js";
import { goOnward, wantedPage } from "../login/onward.js";
import { MAIL } from "../notify/panel.js";
import { fill, h } from "../ui/dom.js";
import { NEW_PASSWORD, USERNAME, field, form, submit } from "../ui/forms.js";
import { explain, toast } from "../ui/notices.js";

const onward = () =>
  session.token
    ? h("a.button.primary", { href: "#/" }, _("Go to your games"))
    : h("a.button.primary", { href: wantedPage() ?? "#/" }, _("Log in"));

export const notice = (title, text, way) =>
  h("div.page.narrow", h("h1", title), h("div.panel.stack", h("p", text), way, onward()));

/** The body of a request for a link, which is to lead on to wherever the visitor was going. */
export const mailTo = (name) => ({
  [name.trim().includes("@", 1) ? "email" : "username"]: name.trim(),
  next: wantedPage(),
});

/** A form that gives way to the sentence that `work` resolves to. */
export function errand(title, work, ...fields) {
  const panel = h(
    "div.panel.stack",
    form(
      async (values) => {
        const outcome = h("p", { tabindex: -1 }, await work(values));
        fill(panel, outcome, onward());
        outcome.focus();
      },
      ...fields,
    ),
  );
  return h("div.page.narrow", h("h1", title), panel);
}

const NO_MAIL = _("This server sends no mail. Ask whoever runs it for a link to reset your password.");

export async function forgotPage() {
  if ((await get("server/")).mail) return askForLink();
  return notice(_("Reset your password"), NO_MAIL);
}

const askForLink = () =>
  errand(
    _("Reset your password"),
    async ({ name }) => {
      await post("auth/password-reset/", mailTo(name));
      return _("If that account has a confirmed e-mail address, we will mail a link there. It gets only a few a day, and earlier ones still work.");
    },
    field(_("Username or e-mail"), "name", {
      ...USERNAME,
      hint: _("No address on your account? An administrator can make you a link."),
    }),
    submit(_("Send me a link")),
  );

export const isAboutLink = (problem) => Boolean(problem.body?.errors?.token);

export async function resetPage({ id: token }) {
  try {
    const checked = post("auth/password-reset/check/", { token });
    const [owner] = await Promise.all([checked, recoverGuest()]);
    return newPassword(token, owner);
  } catch (problem) {
    if (!isAboutLink(problem)) throw problem;
    const again = h("a.button.primary", { href: "#/reset" }, _("Ask for a new link"));
    return h(
      "div.page.narrow",
      h("h1", _("This link no longer works")),
      h("div.panel.stack", h("p", explain(problem)), again),
    );
  }
}

const newPassword = (token, { username, next }) =>
  errand(
    _("Choose a new password"),
    async ({ password }) => {
      await post("auth/password-reset/confirm/", { token, password });
      // The reset has ended that account's logins. Another's may be a guest's only one.
      if (session.guest && session.username !== username) return _("The password is changed.");
      goOnward(next);
      session.end();
      toast(_("Your password is changed. Log in with the new one."));
    },
    field(_("Account"), "username", { value: username, readonly: true, autocomplete: "username" }),
    field(_("New password"), "password", NEW_PASSWORD),
    submit(_("Change password")),
  );

// These two wait for a click, because mail scanners open links and run their scripts.
export const confirmPage = ({ id: token }) =>
  errand(
    _("Confirm your address"),
    () =>
      post("auth/confirm-email/", { token }).then(
        () => _("Your e-mail address is confirmed."),
        (problem) => (isAboutLink(problem) ? explain(problem) : Promise.reject(problem)),
      ),
    h(
      "p",
      _("Confirm it to hear about your turns and invitations, and to be able to reset your password."),
    ),
    submit(_("Confirm my address")),
  );

export const unsubscribePage = ({ id: token }) =>
  errand(
    _("Stop these e-mails"),
    () =>
      post("auth/unsubscribe/", { token }).then(
        ({ kind }) =>
          _("You are unsubscribed from “{kind}”. You can change this in Settings.", { kind: MAIL[kind] }),
      ),
    h("p", _("Your games go on, and so do their turn clocks.")),
    submit(_("Unsubscribe")),
  );
