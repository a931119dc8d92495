// @ts-check
// The part of a form that chooses the rules: the presets first, and each option behind them.

import { get } from "../api/client.js";
import { _, ngettext, pgettext } from "../languages/gettext.js";
import { h } from "../ui/dom.js";
import { checkbox, radios, select } from "../ui/forms.js";
import { prefer, preference } from "../ui/preferences.js";
import { differences, houseRules } from "./differences.js";
import {
  DRAWS,
  EIGHTS,
  HAND_SIZES,
  MOST_DEALT,
  RANKS,
  RESHUFFLE,
  SCORINGS,
  STANDARD,
  TWOS,
  twos,
} from "./options.js";

/** @typedef {Schemas["Rules"]} Rules */
/** @typedef {HTMLInputElement & HTMLSelectElement} Control */

/** @type {Record<string, string[]>} */
const PRESETS = {
  standard: [
    pgettext("set of rules", "Standard"),
    _("Seven cards each. Twos take two, Queens skip and Aces turn play round. Draw until you can play."),
  ],
  family: [
    pgettext("set of rules", "Family"),
    _("Five cards each and wild Eights. Twos stack, you draw just one card, and the lowest score wins."),
  ],
  plain: [
    pgettext("set of rules", "Plain"),
    _("Five cards each and wild Eights. No other card is special. Good for beginners."),
  ],
};

/**
 * A choice among the presets, each in plain words.
 * @type {(presets: Map<string, Rules>, current: string) => HTMLElement}
 */
export function presetRadios(presets, current) {
  const choices = [...presets].map(([name, rules]) => [
    name,
    ...(PRESETS[name] ?? [name, houseRules(rules)]),
  ]);
  // Translators: Heads the choice of a set of rules: Standard, Family or Plain.
  return radios(_("Play by"), "preset", choices, current);
}

function optionFields() {
  const ranks = [["", _("No card")], ...RANKS];
  const sizes = HAND_SIZES.map((size) => [size, size]);
  return [
    select(_("Cards for each player"), "hand_size", sizes, "", ""),
    radios(pgettext("rank, plural", "Eights"), "eights", EIGHTS, ""),
    radios(pgettext("rank, plural", "Twos"), "twos", TWOS, ""),
    h(
      "div.inline",
      select(_("Skips a player"), "skip_rank", ranks, "", ""),
      select(_("Turns play round"), "reverse_rank", ranks, "", ""),
    ),
    radios(pgettext("taking cards from the stock", "Drawing"), "draw", DRAWS, ""),
    checkbox(RESHUFFLE[0], "reshuffle", false, RESHUFFLE[1]),
    radios(_("Scoring"), "scoring", SCORINGS, ""),
  ];
}

/** @type {(fields: Element, name: string) => Control[]} */
const controls = (fields, name) => Array.from(fields.querySelectorAll(`[name="${name}"]`));

/**
 * What is selected or ticked under that name, or "".
 * @type {(fields: Element, name: string) => string}
 */
const chosen = (fields, name) =>
  controls(fields, name).find((each) => each.checked ?? true)?.value ?? "";

/**
 * @param {Element} fields
 * @param {Rules} rules
 */
function write(fields, rules) {
  const values = {
    hand_size: String(rules.hand_size),
    eights: rules.eights,
    twos: twos(rules),
    skip_rank: rules.skip ? rules.skip_rank : "",
    reverse_rank: rules.reverse ? rules.reverse_rank : "",
    draw: rules.draw,
    reshuffle: rules.reshuffle ? "on" : "",
    scoring: rules.scoring,
  };
  for (const [name, value] of Object.entries(values))
    for (const control of controls(fields, name))
      if (control.tagName === "SELECT") control.value = value;
      else control.checked = control.value === value;
}

/**
 * @param {Element} fields
 * @returns {Rules}
 */
function read(fields) {
  const [skip, reverse] = [chosen(fields, "skip_rank"), chosen(fields, "reverse_rank")];
  const ordinary = chosen(fields, "twos") === "ordinary";
  return /** @type {Rules} */ ({
    ...STANDARD,
    hand_size: Number(chosen(fields, "hand_size")),
    eights: chosen(fields, "eights"),
    draw_two: !ordinary,
    penalty: ordinary ? STANDARD.penalty : chosen(fields, "twos"),
    skip: Boolean(skip),
    reverse: Boolean(reverse),
    // The two ranks must differ, even if one of them is switched off.
    skip_rank: skip || (reverse === "Q" ? "A" : "Q"),
    reverse_rank: reverse || (skip === "A" ? "Q" : "A"),
    draw: chosen(fields, "draw"),
    reshuffle: Boolean(chosen(fields, "reshuffle")),
    scoring: chosen(fields, "scoring"),
  });
}

/** @param {Element} fields */
function keepRanksApart(fields) {
  const ranks = [...controls(fields, "skip_rank"), ...controls(fields, "reverse_rank")];
  ranks.forEach(({ options }, index) => {
    const taken = ranks[1 - index].value;
    for (const option of options) option.disabled = Boolean(taken) && option.value === taken;
  });
}

/** @type {(one: Rules, other: Rules) => boolean} */
const playAlike = (one, other) =>
  JSON.stringify(differences(one)) === JSON.stringify(differences(other));

class RuleForm {
  #fields;
  #presets;
  #memory;
  #seats = 2;
  #outcome = h("p.hint");

  /**
   * @param {Map<string, Rules>} presets
   * @param {Rules} start
   * @param {string} memory
   */
  constructor(presets, start, memory) {
    this.#presets = presets;
    this.#memory = memory;
    const options = h(
      "details",
      h("summary", _("Change single rules")),
      h("div.stack", optionFields()),
    );
    const named = presetRadios(presets, "");
    const fields = h("fieldset.rule-form", named, this.#outcome, options);
    this.element = h("section.panel.stack", h("h2", _("The rules")), fields);
    this.#fields = fields;
    fields.addEventListener("input", (/** @type {{target: Control}} */ { target }) => {
      const preset = target.name === "preset" && presets.get(target.value);
      if (preset) write(this.#fields, preset);
      this.#update();
    });
    write(this.#fields, start);
    this.#update();
    options.open = !chosen(fields, "preset");
  }

  /**
   * Deals smaller hands, and says so, if the deck is too small for so many seats.
   * @param {number} seats
   */
  seat(seats) {
    this.#seats = seats;
    this.#update();
  }

  /** The `rules` for a request, but for `target_score`, which goes with the game's length. */
  get rules() {
    const { target_score: _target, ...rules } = this.#fitted();
    return rules;
  }

  /** Makes this choice the one with which the form starts next time. */
  remember() {
    prefer(this.#memory, JSON.stringify(read(this.#fields)));
  }

  #fitted() {
    const wanted = read(this.#fields);
    const hand_size = Math.min(wanted.hand_size, Math.floor(MOST_DEALT / this.#seats));
    return { ...wanted, hand_size };
  }

  #update() {
    const [wanted, fitted] = [read(this.#fields), this.#fitted()];
    for (const radio of controls(this.#fields, "preset"))
      radio.checked = playAlike(wanted, this.#presets.get(radio.value) ?? STANDARD);
    keepRanksApart(this.#fields);
    const sentences = [
      fitted.hand_size < wanted.hand_size &&
        // Translators: {seats} is 5 to 8.
        ngettext(
          "With {seats} seats, the deck has enough for {count} card each.",
          "With {seats} seats, the deck has enough for {count} cards each.",
          fitted.hand_size,
          { seats: this.#seats },
        ),
      houseRules(fitted),
    ];
    this.#outcome.textContent = sentences.filter(Boolean).join(" ");
  }
}

/**
 * Gives {element, seat(number), rules, remember()}. Put the element in a form.
 * @param {object} [options]
 * @param {string} [options.memory] The name under which this browser remembers the choice.
 * @param {Partial<Rules>} [options.usual] What each preset has instead, in this kind of game.
 * @param {Rules} [options.start] Rules to show, rather than the remembered ones.
 */
export async function ruleForm({ memory = "rules", usual = {}, start } = {}) {
  /** @type {{presets: Schemas["Preset"][]}} */
  const server = await get("server/", {});
  const presets = new Map(server.presets.map(({ name, rules }) => [name, { ...rules, ...usual }]));
  const last = JSON.parse(preference(memory) ?? "{}");
  return new RuleForm(presets, start ?? { ...STANDARD, ...usual, ...last }, memory);
}
