// The list of moves, newest first, with what the player has missed set apart.

import { h } from "../ui/dom.js";
import { sentence } from "./narrate.js";

const KEPT = 200;

export function journal(game, entries) {
  const missed = h("ol.entries");
  const earlier = h("ol.entries");
  const since = h("div.since", { hidden: true }, h("h3", "Since you last looked"), missed);
  const body = h(
    "div.scroller",
    { tabindex: 0, role: "group", "aria-label": "Moves, newest first" },
    since,
    earlier,
  );

  function add(entry) {
    const words = sentence(game, entry);
    if (!words.length) return;
    (since.hidden ? earlier : missed).prepend(
      h("li", { "data-seq": entry.seq, "data-type": entry.type }, words),
    );
    earlier.children[KEPT]?.remove();
  }

  /** Sets apart the entries after `seq`, and those still to come, until it is called without one. */
  function markSince(seq = Infinity) {
    earlier.prepend(...missed.children);
    missed.append(...[...earlier.children].filter((item) => Number(item.dataset.seq) > seq));
    since.hidden = seq === Infinity;
  }

  entries.forEach(add);
  return { element: h("section.panel.journal", h("h2", "Moves"), body), add, markSince };
}
