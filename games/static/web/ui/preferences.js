// Choices that belong to this browser, not to the account.

const DEFAULTS = { pace: "relaxed", deck: "two-colour" };

export const preference = (name) => localStorage.getItem(`eights.${name}`) ?? DEFAULTS[name];

export function applyPreferences() {
  document.documentElement.dataset.deck = preference("deck");
}

export function prefer(name, value) {
  localStorage.setItem(`eights.${name}`, value);
  applyPreferences();
}
