// Lists the English on the page, and the translated text that is cut off or sticks out.
() => {
  const ATTRIBUTES = "alt label placeholder title aria-label aria-description aria-valuetext";
  // Addresses, usernames that the server makes, ids and hashes, and proper names.
  const NO_LANGUAGE =
    /https?:\/\/\S+|\S*example\.org|(guest|player)-\w+|\b([0-9a-f-]{8,}|UTC|Discord|Slack)\b/g;
  const zones = new Set(Intl.supportedValuesOf("timeZone"));
  const found = new Set();

  function note(fault, element, text) {
    const place = [element.localName, ...element.classList].join(".");
    found.add(`${fault} in ${place}: ${text.trim().slice(0, 70)}`);
  }

  function checkWords(element, text) {
    const foreign = element.closest("[translate=no], body [lang]");
    if (foreign || zones.has(text.replaceAll(" ", "_"))) return;
    if (/[a-z]/i.test(text.replace(NO_LANGUAGE, ""))) note("English", element, text);
  }

  const across = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
  // A line's box is taller than its letters.
  const down = (inner, outer) => inner.top < outer.top - 4 || inner.bottom > outer.bottom + 4;
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";

  function ancestors(element) {
    if (!element) return [];
    const onTop = element.matches(":modal, :popover-open");
    return [element, ...(onTop ? [] : ancestors(element.parentElement))];
  }

  function misfit(text, parent) {
    const chain = ancestors(parent).map((element) => [element, getComputedStyle(element)]);
    if (chain.some(([, style]) => style.clipPath === "inset(50%)")) return null;
    let [inFlow, tall] = [true, true];
    for (const [element, style] of chain) {
      if (["inline", "contents"].includes(style.display)) continue;
      const box = element.getBoundingClientRect();
      // Only a table of figures may be wider than the screen, and then it scrolls by itself.
      if (scrolls(style.overflowX) && element.querySelector(":scope > table")) return null;
      tall &&= !scrolls(style.overflowY);
      const clips = style.overflowX !== "visible";
      if (clips && (across(text, box) || (tall && down(text, box)))) return "Cut off";
      if (inFlow && across(text, box)) return "Sticks out";
      inFlow &&= ["static", "relative", "sticky"].includes(style.position);
      // A replay's open hand is meant to be wider than its seat.
      inFlow &&= !element.matches(".shown");
    }
    return across(text, { left: 0, right: innerWidth }) && "Off the screen";
  }

  function checkFit(node) {
    const parent = node.parentElement;
    const range = new Range();
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const text = range.getBoundingClientRect();
    // The name of a bot or a deleted player is shortened as anyone's is.
    if (!text.width || parent.closest("svg, .name")) return;
    const fault = parent.checkVisibility({ visibilityProperty: true }) && misfit(text, parent);
    if (fault) note(fault, parent, node.data);
  }

  /** The browser draws a field's own text, so it is measured apart. */
  function checkField(field, text, arrow) {
    const style = getComputedStyle(field);
    const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: style.font });
    const room = field.clientWidth - 2 * Number.parseFloat(style.paddingLeft) - arrow;
    if (field.clientWidth && pen.measureText(text).width > room + 1) note("Cut off", field, text);
  }

  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement.matches("noscript, textarea")) continue;
    checkWords(node.parentElement, node.data);
    if (/\p{Script=Hebrew}/u.test(node.data)) checkFit(node);
  }
  for (const element of document.body.querySelectorAll("*")) {
    for (const name of ATTRIBUTES.split(" ")) checkWords(element, element.getAttribute(name) ?? "");
    for (const part of ["::before", "::after"])
      checkWords(element, getComputedStyle(element, part).content.match(/^"(.*)"/)?.[1] ?? "");
    if (element.matches("input:placeholder-shown")) checkField(element, element.placeholder, 0);
    if (element.matches("select")) checkField(element, element.selectedOptions[0]?.text ?? "", 16);
  }
  const description = document.querySelector("meta[name=description]");
  if (description) checkWords(description, description.content);
  if (document.documentElement.scrollWidth > innerWidth) found.add("The page scrolls sideways");
  return [...found];
};
