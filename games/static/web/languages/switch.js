// @ts-check
// Changing the language, and keeping the account's in step, since its mail and push follow that.

import { get, request } from "../api/client.js";
import { session } from "../api/session.js";
import { action } from "../ui/buttons.js";
import { fill, h, icon } from "../ui/dom.js";
import { wanted } from "./catalogue.js";
import { _, rich } from "./gettext.js";

const SETTLED = "eights.language-settled";

const menu = /** @type {HTMLElement} */ (document.getElementById("languages"));
const links = [...menu.querySelectorAll("a")];
const chosenHere = "chosen" in menu.dataset;
const question = h("div", { "aria-live": "polite" });

const pair = () => `${session.username} ${wanted}`;

/** Notes that this account is content with this page's language, so that it is not asked again. */
function settle() {
  localStorage.setItem(SETTLED, pair());
  fill(question);
}

/**
 * Loads this same page again. The server remembers the choice for this browser.
 * @param {string} language
 */
const show = (language) => location.replace(`?language=${language}${location.hash}`);

/** @param {string} language */
async function choose(language) {
  // If the account cannot be changed now, the page changes all the same, and then asks.
  localStorage.removeItem(SETTLED);
  if (session.token) await request("PATCH", "me/", { language }).catch(() => {});
  show(language);
}

/** @param {string} lang */
const ownName = (lang) => h("bdi", { lang }, links.find((link) => link.lang === lang)?.text ?? lang);

/** @param {string} ofAccount */
function ask(ofAccount) {
  // Translators: {language} is a language's own name, such as English or Español.
  const words = _("The language of your mail and notifications is {language}. Choose one for everything:");
  const answers = [wanted, ofAccount].map((each) => action(".small", ownName(each), () => choose(each)));
  const leave = { type: "button", "aria-label": _("Leave both as they are"), onclick: settle };
  fill(
    question,
    h(
      "aside.language-question",
      { "aria-label": _("Language") },
      h("div.row", h("p", rich(words, { language: ownName(ofAccount) })), answers),
      h("button.icon-button", leave, icon("close")),
    ),
  );
}

async function compareWithAccount() {
  fill(question);
  const { token } = session;
  if (!token || localStorage.getItem(SETTLED) === pair()) return;
  // The page itself says when the server is away, and the next visit compares again.
  const me = await get("me/", {}).catch(() => null);
  if (!me || token !== session.token) return;
  if (me.language === wanted) settle();
  // An account's English may never have been chosen, and a choice made here may be someone else's.
  else if (me.language === "en" || chosenHere) ask(me.language);
  else show(me.language);
}

export function watchLanguage() {
  // A link that is copied from here should open in its reader's language.
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  for (const link of links)
    link.addEventListener("click", (event) => {
      event.preventDefault();
      choose(link.lang);
    });
  document.getElementById("page")?.before(question);
  session.onChange(compareWithAccount);
  if (wanted !== "en" || chosenHere) compareWithAccount();
}
