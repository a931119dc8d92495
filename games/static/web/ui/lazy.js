// @ts-check

/**
 * A page whose code is fetched when it is first shown, so that it slows no other page's first load.
 * @template {string} Name
 * @param {() => Promise<Record<Name, Function>>} load Imports the page's module.
 * @param {Name} name The page's function in that module.
 */
export function lazy(load, name) {
  return async (/** @type {{signal: AbortSignal}} */ page) => {
    const module = await load();
    // A page that began after the player had moved on would never hear that it should stop.
    page.signal.throwIfAborted();
    return module[name](page);
  };
}
