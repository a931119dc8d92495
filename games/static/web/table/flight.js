// Cards in the air. They only decorate: the table is already right when they take off.

import { cardBack } from "../cards/faces.js";
import { h } from "../ui/dom.js";

const TIMING = { duration: 380, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" };

function offset(box, from) {
  const x = box.x + box.width / 2 - (from.x + from.width / 2);
  const y = box.y + box.height / 2 - (from.y + from.height / 2);
  return `translate(${x}px, ${y}px)`;
}

/** Slides a card to where it lies from the rectangle `origin`. */
export function flyIn(card, origin, { delay = 0, scale = 1 } = {}) {
  if (!card || !origin) return;
  const start = `${offset(origin, card.getBoundingClientRect())} scale(${scale})`;
  card.animate({ transform: [start, "none"], opacity: [0, 1, 1, 1, 1] }, { ...TIMING, delay });
}

/** Sends face-down cards from the stock to a seat. */
export function flyBacks(felt, stock, seat, number) {
  const [area, from] = [felt.getBoundingClientRect(), stock.getBoundingClientRect()];
  const end = `${offset(seat.getBoundingClientRect(), from)} scale(.35)`;
  for (let index = 0; index < Math.min(number, 5); index++) {
    const ghost = h("div.ghost", { vars: { x: from.x - area.x, y: from.y - area.y } }, cardBack());
    felt.append(ghost);
    const flight = ghost.animate(
      { transform: ["none", end], opacity: [1, 1, 0] },
      { ...TIMING, duration: 520, delay: index * 90 },
    );
    flight.onfinish = () => ghost.remove();
  }
}
