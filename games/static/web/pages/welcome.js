// Signing up and logging in. It is shown in place of whichever page needs an account, and leaves
// the address alone, so a link to a table still leads there afterwards.

import { get, post } from "../api/client.js";
import { session } from "../api/session.js";
import { fan } from "../cards/faces.js";
import { fill, h } from "../ui/dom.js";
import { NEW_PASSWORD, PASSWORD, USERNAME, field, form, submit } from "../ui/forms.js";

const NAME = { ...USERNAME, autocomplete: "username" };

const enter =
  (path) =>
  async ({ username, password, email, code }) =>
    session.begin(
      await post(path, { username: username.trim(), password, email: email || undefined, code }),
    );

const logIn = () =>
  form(
    enter("auth/login/"),
    field("Username", "username", NAME),
    field("Password", "password", PASSWORD),
    h("div.stack", submit("Log in"), h("a", { href: "#/reset" }, "Forgot your password?")),
  );

const signUp = (registration) =>
  form(
    enter("accounts/"),
    field("Username", "username", { ...NAME, hint: "3 to 30 letters, digits, _ or -." }),
    field("Password", "password", NEW_PASSWORD),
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
    submit("Create account"),
  );

function entrance(registration) {
  if (registration === "closed") {
    return [h("h2", "Log in"), logIn(), h("p.hint", "This server is not taking new players.")];
  }
  const [tabs, body] = [h("div.tabs"), h("div")];
  const forms = { "Sign up": signUp(registration), "Log in": logIn() };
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

export async function welcomePage({ query }) {
  const { registration } = await get("server/");
  return h(
    "div.welcome",
    h(
      "section.hero",
      fan(["AS", "JD", "QC", "KH", "8S"]),
      h("h1", "Crazy Eights"),
      h(
        "p",
        query.has("invite_code")
          ? "A seat is waiting for you. Sign up or log in to take it."
          : "Be first to lose your cards. Play friends or bots, in one sitting or a turn a day.",
      ),
    ),
    h("div.panel.stack", entrance(registration)),
  );
}
