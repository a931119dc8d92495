import { _ } from "../languages/gettext.js";
import { singleClick } from "./buttons.js";
import { h, icon } from "./dom.js";

let ids = 0;

/**
 * Opens a modal dialog, whose content comes from `draw(close)`.
 * Resolves to the value given to `close`, or undefined if the dialog was dismissed.
 */
export function dialog(title, draw) {
  return new Promise((resolve) => {
    const id = `dialog-${++ids}`;
    const element = h("dialog", { "aria-labelledby": id });
    const close = (value) => {
      resolve(value);
      element.close();
    };
    const dismiss = singleClick(() => close());
    // Focus starts on the title, so that a key meant for the page behind presses nothing here.
    const heading = h("h2", { id, tabindex: -1, autofocus: true }, title);
    const cross = h(
      "button.icon-button",
      { type: "button", "aria-label": _("Close"), onclick: dismiss },
      icon("close"),
    );
    element.append(
      h("div.dialog-head", heading, cross),
      h("div.stack", draw(close)),
      h("div.notices", { role: "status" }),
    );
    element.addEventListener("close", () => {
      element.remove();
      resolve();
    });
    document.body.append(element);
    element.showModal();
  });
}

export function closeDialogs(selector = "dialog") {
  document.querySelectorAll(selector).forEach((element) => element.close());
}

export const confirmed = (title, text, verb) =>
  dialog(title, (close) => [
    h("p", text),
    h(
      "div.row",
      h("button.button.danger", { onclick: singleClick(() => close(true)) }, verb),
      h("button.button", { onclick: singleClick(() => close(false)) }, _("Cancel")),
    ),
  ]);
