import { get } from "../api/client.js";
import { action } from "./buttons.js";

/** Adds a page's results to `parent`, and gives a button that adds the next page while there is one. */
export function paged(parent, firstPage, draw) {
  let next;
  const add = (page) => {
    parent.append(...page.results.map(draw));
    next = page.next;
    more.hidden = !next;
  };
  const more = action("", "Show more", async () => add(await get(next)));
  add(firstPage);
  return more;
}
