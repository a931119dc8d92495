// The near seat's cards. Tab visits the playable ones, and the arrow keys visit them all.

import { cardFace } from "../cards/faces.js";
import { cardName, sorted } from "../cards/names.js";
import { pgettext } from "../languages/gettext.js";
import { singleClick } from "../ui/buttons.js";
import { h } from "../ui/dom.js";

// The style sheet draws the cards of a larger hand smaller, so that the table keeps its height.
const SIZES = [
  ["small", 9],
  ["medium", 20],
  ["large", Infinity],
];

// Translators: A tiny label on a card that has just been drawn. Five letters at most.
const NEW = pgettext("a card", "new");

export function hand(onPick) {
  const element = h("div.hand", {
    role: "group",
    "aria-label": pgettext("the cards that a player holds", "Hand"),
    tabindex: -1,
    onkeydown: step,
  });
  const find = (card) => element.querySelector(`[data-card="${card}"]`);

  function step(event) {
    const next = {
      ArrowLeft: event.target.previousElementSibling,
      ArrowRight: event.target.nextElementSibling,
      Home: element.firstElementChild,
      End: element.lastElementChild,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    (event.target === element ? element.firstElementChild : next)?.focus();
  }

  const create = (card) =>
    onPick
      ? h(
          "button.held",
          {
            type: "button",
            "data-card": card,
            "aria-label": cardName(card),
            onclick: singleClick(() => onPick(card)),
          },
          cardFace(card),
        )
      : h("div.held", { "data-card": card }, cardFace(card));

  /** Cards that stay keep their elements, and so their focus. `playable` is null off turn. */
  function update(cards, playable, fresh) {
    for (const held of [...element.children].filter((each) => !cards.includes(each.dataset.card))) {
      if (held === document.activeElement) element.focus({ preventScroll: true });
      held.remove();
    }
    sorted(cards).forEach((card, index) => {
      const held =
        find(card) ?? element.insertBefore(create(card), element.children[index] ?? null);
      held.style.setProperty("--offset", index - (cards.length - 1) / 2);
      held.classList.toggle("playable", Boolean(playable?.has(card)));
      held.classList.toggle("fresh", fresh.includes(card));
      held.dataset.mark = NEW;
      if (!onPick) return;
      held.ariaDescription = fresh.includes(card) ? pgettext("a card", "Just drawn") : null;
      held.ariaDisabled = String(!playable?.has(card));
      held.tabIndex = (playable?.size ? playable.has(card) : index === 0) ? 0 : -1;
    });
    element.style.setProperty("--count", cards.length);
    element.dataset.size = SIZES.find(([, most]) => cards.length <= most)[0];
    element.classList.toggle("choosing", Boolean(playable));
  }

  return { element, find, update };
}
