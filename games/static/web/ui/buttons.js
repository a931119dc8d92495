import { _ } from "../languages/gettext.js";
import { h } from "./dom.js";
import { explain, toast } from "./notices.js";

/** Wraps a click handler so that it ignores the second click of a double click. */
export const singleClick = (handler) => (event) => {
  if (event.detail <= 1) handler(event);
};

/** A button that runs `work` once at a time and shows any error. `style` is like ".primary". */
export function action(style, label, work, attributes = {}) {
  const run = async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      toast(explain(error));
    } finally {
      button.ariaBusy = null;
    }
  };
  const button = h(
    `button.button${style}`,
    { type: "button", onclick: singleClick(run), ...attributes },
    label,
  );
  return button;
}

/** A read-only text with a button that copies it. */
export function copyable(label, text) {
  const input = h("input", {
    value: text,
    readonly: true,
    "aria-label": label,
    onfocus: () => input.select(),
  });
  const copy = async () => {
    input.select();
    // Plain-HTTP pages have no navigator.clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else document.execCommand("copy");
    toast(_("Copied."));
  };
  return h("div.inline", input, action("", _("Copy"), copy));
}

const asJson = (data) => new Blob([JSON.stringify(data, null, 2)], { type: "application/json" });

/** Saves a Blob as it is, and anything else as JSON. */
export function download(filename, data) {
  const href = URL.createObjectURL(data instanceof Blob ? data : asJson(data));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
