// Forms that show each of the API's objections beside the field that it is about.

import { _ } from "../languages/gettext.js";
import { h } from "./dom.js";
import { explain } from "./notices.js";

let ids = 0;

export const USERNAME = { autocapitalize: "none", spellcheck: "false", required: true };
export const PASSWORD = { type: "password", autocomplete: "current-password", required: true };
export const NEW_PASSWORD = {
  ...PASSWORD,
  autocomplete: "new-password",
  hint: _("8 characters or more, and not a common one."),
};

function labelled(label, control, hint) {
  control.id = `field-${++ids}`;
  control.setAttribute("aria-describedby", `${control.id}-notes`);
  const notes = h("div", { id: `${control.id}-notes` }, hint && h("p.hint", hint), h("p.error"));
  return h("div.field", h("label", { for: control.id }, label), control, notes);
}

/** @type {(label: string, name: string, attributes?: object) => HTMLElement} */
export const field = (label, name, { hint, tag = "input", ...attributes } = {}) =>
  labelled(label, h(tag, { name, ...attributes }), hint);

/** `options` is a list of [value, text]. */
export function select(label, name, options, chosen, hint) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return labelled(label, h("select", { name }, items), hint);
}

const choice = (attributes, label, hint) =>
  h("label.choice", h("input", attributes), h("span", label, hint && h("small", hint)));

export const checkbox = (label, name, checked, hint) =>
  choice({ type: "checkbox", name, checked }, label, hint);

/** `options` is a list of [value, label, hint]. */
export function radios(legend, name, options, chosen) {
  const items = options.map(([value, label, hint]) =>
    choice({ type: "radio", name, value, checked: value === chosen }, label, hint),
  );
  return h("fieldset", h("legend", legend), items);
}

export const submit = (label, style = ".primary") =>
  h(`button.button${style}`, { type: "submit" }, label);

function showErrors(element, summary, error) {
  const errors =
    error.code === "username_taken" ? { username: [error.message] } : error.body?.errors;
  if (!errors) summary.textContent = explain(error);
  for (const [name, messages] of Object.entries(errors ?? {})) {
    const control = element.elements.namedItem(name.split(".").at(-1));
    const note = control?.closest?.(".field")?.querySelector(".error");
    (note ?? summary).append(`${[messages].flat().join(" ")} `);
    if (note) control.ariaInvalid = "true";
  }
  element.querySelector("[aria-invalid]")?.focus();
}

/** `onSubmit` gets the values by name, and the form. It runs once at a time. */
export function form(onSubmit, ...children) {
  const summary = h("p.error", { role: "alert" });
  const element = h("form.form", children.slice(0, -1), summary, children.at(-1));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    element.querySelectorAll(".error").forEach((note) => note.replaceChildren());
    element.querySelectorAll("[aria-invalid]").forEach((control) => (control.ariaInvalid = null));
    try {
      await onSubmit(Object.fromEntries(new FormData(element)), element);
    } catch (error) {
      showErrors(element, summary, error);
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}
