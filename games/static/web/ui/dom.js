// Builds elements. Strings always become text nodes, so nothing that a player writes is markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, classes, attributes, children) {
  const { class: more, vars, ...rest } = attributes;
  const names = [...classes, more].filter(Boolean).join(" ");
  if (names) element.setAttribute("class", names);
  // The Content-Security-Policy forbids a style attribute, but not this.
  Object.entries(vars ?? {}).forEach(([name, value]) =>
    element.style.setProperty(`--${name}`, value),
  );
  for (const [name, value] of Object.entries(rest)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const maker =
  (create) =>
  (selector, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const attributes = children[0]?.constructor === Object ? children.shift() : {};
    return build(create(tag), classes, attributes, children);
  };

/** h("a.button", {href}, "Text", child, [more]). Children that are null or false are left out. */
export const h = maker((tag) => document.createElement(tag));
export const svg = maker((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

export const icon = (name) =>
  svg(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("use", { href: `#icon-${name}` }),
  );

/** Text for screen readers only. */
export const spoken = (text) => h("span.unseen", text);

/** Replaces the children. Focus passes to the new element with the same `data-key`. */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

const drawnFrom = new WeakMap();

/** Fills `parent` only if `data` has changed, since replacing a button in mid-click loses the click. */
export function redraw(parent, data, draw) {
  const json = JSON.stringify(data);
  if (drawnFrom.get(parent) === json) return;
  drawnFrom.set(parent, json);
  fill(parent, draw());
}
