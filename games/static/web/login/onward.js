// @ts-check
// The page that a visitor was on the way to. It outlasts a detour by mail or by another site.

const KEY = "eights.onward";
const KEPT_MS = 24 * 3600 * 1000;
// As much of an address as the server takes for `next`. A chat app may have added to the link.
const PAGE = /^#\/[\w/?=&-]{0,198}/;

/** Call it on a page that asks for a login in place of the one in the address. */
export function rememberPage() {
  const page = location.hash.match(PAGE)?.[0] ?? "#/";
  if (page !== "#/") localStorage.setItem(KEY, JSON.stringify({ page, at: Date.now() }));
}

export const forgetPage = () => localStorage.removeItem(KEY);

/** @returns {string | undefined} */
export function wantedPage() {
  const wanted = JSON.parse(localStorage.getItem(KEY) ?? "null");
  return wanted && Date.now() - wanted.at < KEPT_MS ? wanted.page : undefined;
}

/**
 * Takes a spent link out of the address and the history. The change of login then shows the page.
 * @param {string | null} next The page that the link itself names.
 */
export function goOnward(next) {
  history.replaceState(null, "", next ?? wantedPage() ?? "#/");
  forgetPage();
}
