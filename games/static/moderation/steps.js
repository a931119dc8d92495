// The arrow keys and the slider step through the log. The buttons work without this script.
const form = document.getElementById("steps");
const slider = form.querySelector("[type=range]");

slider.addEventListener("change", () => form.requestSubmit());
form.addEventListener("submit", (event) => {
  // A button brings a `seq` of its own.
  slider.name = event.submitter ? "" : "seq";
});

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (modified || event.target === slider) return;
  [...form.querySelectorAll("[data-key]")].find((button) => button.dataset.key === event.key)?.click();
});

const current = document.querySelector(".log [aria-current]");
const list = current.parentElement;
list.scrollTop = current.offsetTop - list.clientHeight / 2;
