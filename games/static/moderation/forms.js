// A form is sent once however often it is clicked, and what was typed into it outlasts a new login.
const KEY = "eights.unsent";
const form = document.querySelector("form[data-keep]");
const controls = () => [...form.elements].filter((each) => each.name && each.type !== "hidden");
const ticked = (control) => ["checkbox", "radio"].includes(control.type);

function restore(fields) {
  const sent = new URLSearchParams(fields);
  for (const control of controls()) {
    if (ticked(control)) control.checked = sent.getAll(control.name).includes(control.value);
    else control.value = sent.get(control.name) ?? "";
  }
  const note = document.createElement("p");
  note.className = "notice";
  note.textContent = "Here is what you had typed. If you had to log in again, it is not done yet.";
  form.prepend(note);
}

const unsent = JSON.parse(sessionStorage.getItem(KEY));
if (unsent?.path === location.pathname && form?.dataset.keep === "new") restore(unsent.fields);
if (!document.querySelector("#login-form, [data-on-the-way]")) sessionStorage.removeItem(KEY);

let sending = false;
addEventListener("pageshow", () => (sending = false));
document.querySelector("form.act")?.addEventListener("submit", (event) => {
  if (sending) return event.preventDefault();
  sending = true;
  // The browser may give up on the request, and stay here.
  setTimeout(() => (sending = false), 5000);
  if (!form) return;
  const typed = controls().filter((control) => !ticked(control) || control.checked);
  const fields = typed.map((control) => [control.name, control.value]);
  sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, fields }));
});
