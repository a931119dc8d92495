import { get } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { action } from "./buttons.js";

const LARGEST_PAGE = 100;

/** Adds a page's results to `parent`, and gives a button that adds the next page while there is one. */
export function paged(parent, firstPage, draw) {
  let next;
  const add = (page) => {
    parent.append(...page.results.map(draw));
    next = page.next;
    more.hidden = !next;
  };
  const more = action("", _("Show more"), async () => add(await get(next)));
  add(firstPage);
  return more;
}

/** The start of a list that changes. Loading it again gives as many rows as were asked for. */
export class LiveList {
  #rows;

  constructor(path, query, step) {
    Object.assign(this, { path, query, step });
    this.#rows = step;
  }

  /** Gives {results, more}. `keep` picks the rows that count. */
  async load(keep = () => true) {
    const limit = Math.min(2 * this.#rows, LARGEST_PAGE);
    let page = await get(this.path, { ...this.query, limit });
    const found = page.results.filter(keep);
    for (let read = limit; page.next && found.length < this.#rows; read += limit) {
      if (read >= this.#rows + LARGEST_PAGE) break;
      page = await get(page.next);
      found.push(...page.results.filter(keep));
    }
    const more = Boolean(page.next) || found.length > this.#rows;
    return { results: found.slice(0, this.#rows), more };
  }

  moreButton(refresh) {
    const grow = () => {
      this.#rows += this.step;
      return refresh();
    };
    return action("", _("Show more"), grow, { "data-key": `more-${JSON.stringify(this.query)}` });
  }
}
