// @ts-check
// The hint, at a table where the others are all bots.

import { get } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { asChips, asWords } from "../table/moves.js";
import { action } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { advise, pointAt } from "./advice.js";

const HINTS = {
  // Translators: {card} is a "card as an object", and {suit} a "suit as an object".
  play: _("Hint: play {card}."),
  playAndName: _("Hint: play {card} and name {suit}."),
  draw: _("Hint: draw."),
  pass: _("Hint: pass."),
};

/** @param {Schemas["Game"]} game */
const hasHints = ({ round, you, seats }) =>
  Boolean(round && you) && seats.every(({ seat, bot }) => bot || seat === you?.seat);

/**
 * @param {{ game: Schemas["Game"] }} feed
 * @param {import("../table/felt.js").Felt} felt
 */
export function hintButton(feed, felt) {
  const onTurn = () => Boolean(feed.game.you?.legal_moves.length);
  let askedAt = 0;

  async function ask() {
    if (!onTurn()) return toast(_("It is not your turn yet."));
    askedAt = feed.game.version;
    /** @type {Schemas["Hint"]} */
    const { move } = await get(`games/${feed.game.id}/hint/`);
    // The player has moved meanwhile, or their clock has run out.
    if (feed.game.version !== askedAt) return;
    pointAt(felt, move);
    fill(felt.ticker, h("p.hinted", advise(HINTS, move, asChips)));
    announce(advise(HINTS, move, asWords).join(""));
  }

  const element = action(".small.ask-hint", pgettext("button: suggest a move", "Hint"), ask);
  function show() {
    element.hidden = !hasHints(feed.game);
    element.ariaDisabled = String(!onTurn());
    if (feed.game.version !== askedAt) pointAt(felt);
  }
  return { element, show };
}
