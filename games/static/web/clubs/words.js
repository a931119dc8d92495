// @ts-check
// A club in plain words, and links to it.

import { h } from "../ui/dom.js";
import { count } from "../ui/words.js";

/**
 * @typedef {object} Page What the router gives a page.
 * @property {string} id
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal
 * @property {() => void} reload
 * @property {(error: unknown) => void} fail
 */

/** @type {Record<string, string>} */
const OWN_ROLES = { owner: "You own it", admin: "You are an admin" };

/** @param {Schemas["Club"]} club */
export const isAdmin = ({ you }) => you?.role === "admin" || you?.role === "owner";

/** @param {Schemas["Club"]} club */
export const facts = ({ members, you }) =>
  [count(members, "member"), you && OWN_ROLES[you.role]].filter(Boolean).join(" · ");

/** @param {{id: string, name: string}} club */
export const clubLink = ({ id, name }) =>
  h("a.club-name", { href: `#/clubs/${id}`, "data-key": `club-${id}` }, name);
