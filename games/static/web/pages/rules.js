import { fan } from "../cards/faces.js";
import { _ } from "../languages/gettext.js";
import { STANDARD } from "../rules/options.js";
import { rule, ruleList } from "../rules/sheet.js";
import { h, icon } from "../ui/dom.js";

const overDays = () =>
  h(
    "dl.rules",
    rule(icon("clock"), [
      _("Each turn has a clock"),
      _("When it runs out, the server takes that turn for you, by your plan or else as the medium bot would. It draws only if nothing fits, so the others learn that. Three timeouts without a move of your own forfeit your seat; moves by autoplay or a plan do not count as yours."),
    ]),
    rule(icon("bot"), [
      _("A forfeit ranks last"),
      _("If you resign or forfeit, you rank below everyone who plays on, whatever your score. A bot takes over your cards, unless that leaves too few to play."),
    ]),
    rule(icon("bolt"), [
      _("Autoplay takes the turns with no choice"),
      _("Switch it on, and the server draws or passes when nothing fits, and plays your card when only one does. An Eight waits for you, unless it is your last card. Others can tell that you had no choice."),
    ]),
    rule(icon("bolt"), [
      _("A plan plays your cards in your order"),
      _("Put your hand in order, and the server takes your turns until the round ends. It waits for you when you have a choice that includes a card which the plan lacks. Others see which moves were planned, but never the plan."),
    ]),
    rule(icon("last"), [
      _("A game can have a last round or an end date"),
      _("At the end date the server plays the round out for everyone. If nobody has reached the target, the best score wins."),
    ]),
    rule(icon("calendar"), [
      _("Time away stops your clock"),
      _("Settings gives you up to 30 days, for games with an hour or more a turn. In a game with an end date your turns still time out, but cannot forfeit your seat."),
    ]),
  );

export const rulesPage = () =>
  h(
    "div.page.medium",
    h(
      "section.hero",
      h(
        "div.stack",
        h("h1", _("How to play")),
        h(
          "p",
          _("Everyone gets seven cards and races to be rid of them. These are the standard rules; a table’s host can change them, and Rules at the table marks what differs."),
        ),
      ),
      fan(["2C", "QH", "AS", "8D"]),
    ),
    h("div.panel", ruleList(STANDARD)),
    h("section.panel.stack", h("h2", _("Playing over days")), overDays()),
    h(
      "section.panel.stack",
      h("h2", _("With a keyboard")),
      h(
        "p",
        _("Tab moves between the cards that you can play and the Draw button, and the arrow keys move along your whole hand. Enter or Space plays. In a replay, the arrow keys step back and forth."),
      ),
    ),
  );
