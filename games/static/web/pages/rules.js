import { fan } from "../cards/faces.js";
import { STANDARD, ruleList } from "../table/rules.js";
import { h } from "../ui/dom.js";

export const rulesPage = () =>
  h(
    "div.page.medium",
    h(
      "section.hero",
      h(
        "div.stack",
        h("h1", "How to play"),
        h(
          "p",
          "Everyone gets seven cards and races to be rid of them. These are the standard rules; a table’s host can change them.",
        ),
      ),
      fan(["2C", "QH", "AS", "8D"]),
    ),
    h("div.panel", ruleList(STANDARD)),
    h(
      "section.panel.stack",
      h("h2", "With a keyboard"),
      h(
        "p",
        "Tab moves between the cards that you can play and the Draw button, and the arrow keys move along your whole hand. Enter or Space plays. In a replay, the arrow keys step back and forth.",
      ),
    ),
  );
