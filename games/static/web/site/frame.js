// @ts-check
// What the operator says round every page: the banner above, and below it the pages and contact.

import { get } from "../api/client.js";
import { connection } from "../api/live.js";
import { session } from "../api/session.js";
import { _, rich } from "../languages/gettext.js";
import { h, redraw } from "../ui/dom.js";

const EVERY_MS = 30_000;
const DISMISSED = "eights.banner";

const banner = h("div", { id: "banner", "aria-live": "polite" });
const footer = h("footer.site-footer", { hidden: true });
/** @type {Schemas["Server"] | undefined} */
let server;

/**
 * A link that opens beside the client, so that a half-filled form or a table stays as it is.
 * @param {string} href
 * @param {string | Element} words
 */
const link = (href, words) =>
  h("a", href.startsWith("#") ? { href } : { href, target: "_blank", rel: "noopener" }, words);

/** @param {Schemas["BannerSpan"]} span */
function styled({ text, url, bold, italic }) {
  const slanted = italic ? h("em", text) : text;
  const words = bold ? h("strong", slanted) : slanted;
  return url ? link(url, words) : words;
}

/** @param {string} contact */
function contactLine(contact) {
  if (/^https?:\/\/\S+$/i.test(contact)) return link(contact, _("Contact"));
  const address = /^[^\s@:]+@[^\s@]+$/.test(contact);
  const shown = address ? h("a", { href: `mailto:${contact}` }, contact) : contact;
  return h("span", rich(_("Contact: {contact}"), { contact: h("bdi", shown) }));
}

function draw() {
  if (!server) return;
  const { banner: text, banner_spans: spans, pages, contact, paused } = server;
  document.documentElement.toggleAttribute("data-paused", paused);
  if (!text) sessionStorage.removeItem(DISMISSED);
  const shown = Boolean(text) && sessionStorage.getItem(DISMISSED) !== text;
  const dismiss = () => {
    sessionStorage.setItem(DISMISSED, text ?? "");
    draw();
  };
  const close = { type: "button", "aria-label": _("Hide this announcement"), onclick: dismiss };
  redraw(
    banner,
    [shown, spans],
    () =>
      shown &&
      h(
        "aside.site-banner",
        { "aria-label": _("Announcement") },
        h("p", { dir: "auto" }, spans.map(styled)),
        h("button", close, "×"),
      ),
  );
  // A table has no room to spare, but whoever is asked to sign up for one sees the links.
  const atTable = Boolean(session.token) && location.hash.startsWith("#/games/");
  footer.hidden = atTable || !(pages.length || contact);
  redraw(footer, [pages, contact], () => [
    pages.map(({ name, title }) => link(`/${name}/`, title)),
    contact && contactLine(contact),
  ]);
}

async function look() {
  if (document.hidden || connection.lost) return;
  // The page itself says when the server is away, and there will be another look.
  server = await get("server/", {}).catch(() => server);
  draw();
}

export function watchSite() {
  document.getElementById("page")?.before(banner);
  document.getElementById("page")?.after(footer);
  setInterval(look, EVERY_MS);
  document.addEventListener("visibilitychange", look);
  connection.addEventListener("change", look);
  addEventListener("hashchange", draw);
  session.onChange(draw);
  look();
}
