// The tab's title, which says when it is my turn.

import { inbox } from "../api/inbox.js";
import { _ } from "../languages/gettext.js";
import { serverName } from "../site/name.js";

let page = "";
let table = null;

function update() {
  // The open table speaks for itself, as it shows moves a little later than they happen.
  const turns = inbox.waiting.filter((id) => id !== table?.id).length + (table?.myTurn ? 1 : 0);
  const here = !table || table.myTurn;
  const alert = turns && `(${turns}) ${here ? _("Your turn") : _("Waiting at another table")}`;
  document.title = [alert, page, serverName].filter(Boolean).join(" · ");
}

inbox.addEventListener("change", update);

export function titlePage(name) {
  page = name;
  update();
}

/** `state` is {id, myTurn} for the table on show, or null. */
export function titleTable(state) {
  table = state;
  update();
}
