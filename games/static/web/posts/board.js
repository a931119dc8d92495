// @ts-check
// The announcements of a tournament or a club.

import { get, postOnce } from "../api/client.js";
import { session } from "../api/session.js";
import { _, pgettext } from "../languages/gettext.js";
import { report } from "../table/safety.js";
import { action } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { paged } from "../ui/paged.js";
import { plainName } from "../ui/player.js";
import { moment } from "../ui/words.js";

const FIRST_SHOWN = 3;
const WRITING = {
  tag: "textarea",
  rows: 5,
  maxlength: 1000,
  required: true,
  hint: _("Those who have mail or push switched on are told at once."),
};

/** @param {Schemas["Post"]} post */
const row = (post) =>
  h(
    "li.post",
    h(
      "div.spread",
      h("p.hint", plainName(post), ` · ${moment(post.at)}`),
      !post.hidden &&
        post.username !== session.username &&
        action(".small", pgettext("to a moderator", "Report"), () =>
          report(_("Report this post"), { post: post.id }, post.text),
        ),
    ),
    post.hidden
      ? h("p.muted", _("A moderator has hidden this post."))
      : h("p.typed-text", post.text),
  );

/**
 * Gives the panel, which is hidden while it is empty, `load()` to read the newest posts, and
 * `write()` to ask for a new one.
 * @param {string} path The board's `posts/` route.
 * @param {Record<string, string>} query
 */
export function postBoard(path, query = {}) {
  const element = h("section.panel.stack", { hidden: true });
  let shown = "";

  async function load() {
    const page = await get(path, { ...query, limit: FIRST_SHOWN });
    if (shown === JSON.stringify(page)) return;
    shown = JSON.stringify(page);
    const rows = h("ul.rows");
    element.hidden = !page.results.length;
    fill(element, h("h2", _("Announcements")), rows, paged(rows, page, row));
  }

  /** @param {() => void} close */
  const writing = (close) =>
    form(
      async (/** @type {{text: string}} */ { text }) => {
        await postOnce(path, { text });
        close();
        await load();
      },
      field(_("Your announcement"), "text", WRITING),
      submit(_("Post it")),
    );

  return { element, load, write: () => dialog(_("Make an announcement"), writing) };
}
