// @ts-check
// The chance of winning one round, step by step. It is also a slider that moves the replay.

import { _ } from "../languages/gettext.js";
import { h, svg } from "../ui/dom.js";
import { percent } from "../ui/words.js";

/** @typedef {{ step: number, chance: number, mistake: boolean }} Point `step` is the replay's. */

const RING_REACH_PX = 14;

/** @param {number} chance */
export const tellChance = (chance) =>
  _("Your chance of winning the round: {chance}", { chance: percent(chance) });

/** @param {number[]} chances */
const outline = (chances) =>
  _("Your chance began at {first} and ended at {last}. It was {most} at best and {least} at worst.", {
    first: percent(chances[0]),
    last: percent(chances[chances.length - 1]),
    most: percent(Math.max(...chances)),
    least: percent(Math.min(...chances)),
  });

/**
 * @param {Point[]} points One for each step of the round.
 * @param {(step: number) => void} go
 */
export function graph(points, go) {
  const last = points.length - 1;
  const x = (/** @type {number} */ at) => (100 * at) / (last || 1);
  const y = (/** @type {number} */ at) => 100 * (1 - points[at].chance);
  const dot = (/** @type {number} */ at) => ({ cx: `${x(at)}%`, cy: `${y(at)}%` });
  const path = points.map((_point, at) => `${x(at)},${y(at)}`).join(" ");
  const cursor = svg("line.cursor", { y1: 0, y2: "100%" });
  const knob = svg("circle.knob", { r: 4.5 });
  let shown = 0;

  const goTo = (/** @type {number} */ at) => go(points[Math.max(0, Math.min(at, last))].step);

  /** @param {PointerEvent} event */
  function follow({ type, clientX, clientY }) {
    const { left, top, width, height } = plot.getBoundingClientRect();
    const away = (/** @type {number} */ at) =>
      Math.hypot(left + (x(at) * width) / 100 - clientX, top + (y(at) * height) / 100 - clientY);
    // Steps are too close together for a finger, so a tap near a ring means that ring.
    const [ring] = [...points.keys()]
      .filter((at) => type === "click" && points[at].mistake && away(at) <= RING_REACH_PX)
      .sort((one, other) => away(one) - away(other));
    const at = ring ?? Math.round(((clientX - left) / width) * last);
    if (at !== shown) goTo(at);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const [back, on] = [shown - 1, shown + 1];
    const at = { ArrowLeft: back, ArrowDown: back, ArrowRight: on, ArrowUp: on, Home: 0, End: last }[
      event.key
    ];
    if (at === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    // The replay listens for the arrows too.
    event.stopPropagation();
    goTo(at);
  }

  const plot = h(
    "div.plot",
    {
      role: "slider",
      tabindex: 0,
      "aria-label": _("Graph of your chances"),
      "aria-describedby": "graph-outline",
      "aria-valuemin": 0,
      "aria-valuemax": last,
      onkeydown: press,
      onclick: follow,
      onpointermove: (/** @type {PointerEvent} */ event) => event.buttons && follow(event),
    },
    svg(
      "svg",
      { "aria-hidden": true },
      svg("line.half", { x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
      // Only the curve is stretched, so that dots stay round at any width.
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polygon", { points: `0,100 ${path} ${x(last)},100` }),
        svg("polyline", { points: path }),
      ),
      cursor,
      points.map(({ mistake }, at) => mistake && svg("circle.mistake", { r: 7, ...dot(at) })),
      knob,
    ),
  );
  const element = h(
    "div.graph",
    h(
      "div.scale",
      { "aria-hidden": true },
      [1, 0.5, 0].map((share) => h("span", percent(share))),
    ),
    plot,
    h("p.unseen", { id: "graph-outline" }, outline(points.map(({ chance }) => chance))),
  );

  /** Moves the cursor to a step, or as near as the round goes, and gives the chance there. */
  function show(/** @type {number} */ step) {
    shown = Math.max(0, Math.min(step - points[0].step, last));
    const { cx, cy } = dot(shown);
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, cx);
    knob.setAttribute("cx", cx);
    knob.setAttribute("cy", cy);
    plot.ariaValueNow = String(shown);
    plot.ariaValueText = tellChance(points[shown].chance);
    return points[shown].chance;
  }
  return { element, show };
}
