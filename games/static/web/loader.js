// @ts-check
// Runs the modules that games/web/bundles.py has joined. It is the head of the first bundle.

/** @typedef {(load: (path: string) => Promise<any>, folder: string) => Promise<object>} Definition */

/** @param {Record<string, Definition>} definitions Those of main.js and of all that it needs. */
export function runClient(definitions) {
  const folder = new URL(".", import.meta.url).href;
  /** @type {Record<string, Promise<object>>} */
  const started = {};
  let attempts = 0;

  /** @param {string} address */
  async function addBundle(address) {
    // A browser remembers that an address failed to import, but not under another fragment.
    Object.assign(definitions, (await import(`${address}#${attempts++}`)).default);
  }

  /** @param {string} path */
  async function define(path) {
    const address = folder + path.replace(/\.js$/, ".bundle.js");
    try {
      await addBundle(address);
    } catch {
      const { noReply } = await load("api/client.js");
      const { ok, status } = await fetch(address).catch(noReply);
      // The server now runs another release, whose modules do not fit ours.
      if (status === 404) location.reload();
      await (ok ? addBundle(address) : noReply());
    }
  }

  /** @type {(path: string) => Promise<any>} */
  async function load(path) {
    if (!(path in definitions)) await define(path);
    started[path] ??= definitions[path](load, folder);
    return started[path];
  }

  // Other pages then open at once. If this fails, each is fetched when it is wanted.
  addEventListener("firstpage", () => addBundle(`${folder}rest.bundle.js`).catch(() => {}));
  return load("main.js");
}
