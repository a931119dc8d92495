// @ts-check
// The page's language and its texts. Whatever imports this waits until they have come.

/**
 * @typedef {object} Catalogue As games/web/catalogues.py makes it.
 * @property {Record<string, string | string[]>} texts
 * @property {number[]} forms Which plural form each number below 200 takes.
 */

const PATIENCE_MS = 10_000;
const page = document.documentElement;

/** @returns {Promise<Catalogue | null>} Null for English, which is also what a failure leaves. */
async function fetched() {
  const address = document.getElementById("catalogue")?.getAttribute("href");
  if (!address) return null;
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) return await response.json();
  } catch (error) {
    console.warn(error);
  }
  Object.assign(page, { lang: "en", dir: "ltr" });
  return null;
}

/** The language that the server chose for this page, even if its texts then failed to come. */
export const wanted = page.lang;
export const catalogue = await fetched();
/** The language on show. */
export const language = page.lang || "en";
export const rightToLeft = page.dir === "rtl";
// Only the region is kept, since Intl throws at what some browsers add, as in "en-US@posix".
const own = navigator.languages.map((tag) => tag.match(`^${language}-([A-Z]{2}|\\d{3})\\b`)?.[0]);
/** The language with the browser's region, if it has one for it: that decides how dates look. */
export const locale = own.find(Boolean) ?? language;
