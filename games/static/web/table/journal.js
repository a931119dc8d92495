// The list of moves, newest first, with what the player has missed set apart.

import { _ } from "../languages/gettext.js";
import { fill, h } from "../ui/dom.js";
import { before } from "./names.js";
import { sentence } from "./narrate.js";

/** Lists the entries of `feed`, and those given to `add` later. */
export function journal(feed) {
  const missed = h("ol.entries");
  const earlier = h("ol.entries");
  const since = h("div.since", { hidden: true }, h("h3", _("Since you last looked")), missed);
  const body = h(
    "div.scroller",
    { tabindex: 0, role: "group", "aria-label": _("Moves, newest first") },
    since,
    earlier,
  );
  let lastSeen = null;

  function add(entry) {
    const words = sentence(before(feed.game, feed.entries, entry), entry);
    if (!words.length) return;
    (entry.seq > (lastSeen ?? Infinity) ? missed : earlier).prepend(
      h("li", { "data-seq": entry.seq, "data-type": entry.type }, words),
    );
  }

  function rewrite() {
    [missed, earlier].forEach((list) => fill(list));
    feed.entries.forEach(add);
  }

  /** Sets apart the entries after `seq`, and those still to come. With null, none. */
  function markSince(seq) {
    lastSeen = seq;
    since.hidden = seq === null;
    earlier.prepend(...missed.children);
    if (seq !== null) missed.append(...[...earlier.children].filter((li) => li.dataset.seq > seq));
  }

  rewrite();
  return { element: h("section.panel.journal", h("h2", _("Moves")), body), add, markSince, rewrite };
}
