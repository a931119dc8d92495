// @ts-check

/** What the operator calls this server. It comes with the page, so no title waits for a reply. */
export const serverName =
  document.querySelector('meta[name="application-name"]')?.getAttribute("content") ?? "";
