// Requests to the API. Every failure is thrown as a Problem.

import { language } from "../languages/catalogue.js";
import { _ } from "../languages/gettext.js";
import { pause } from "./pause.js";
import { randomId } from "./random.js";
import { session } from "./session.js";

const ROOT = "/api/v1/";
const TIMEOUT_MS = 20_000;
const RETRY_DELAYS_MS = [300, 1000, 2000, 3000, 5000, 8000];

export class Problem extends Error {
  /** `body` is the API's problem document. Status 0 means that no reply came. */
  constructor(status, body = {}) {
    super(body.detail ?? _("The server cannot be reached. Try again in a moment."));
    this.status = status;
    this.code = body.code ?? "unavailable";
    this.body = body;
  }

  /** Whether the same request may well succeed a little later. */
  get passing() {
    return this.status === 0 || this.status >= 500;
  }
}

let clockError = 0;

/** The server's time, so that a countdown is right on a device whose clock is not. */
export const serverNow = () => Date.now() + clockError;

function noteServerTime(response) {
  const error = Date.parse(response.headers.get("Date")) - Date.now();
  // The header is in whole seconds, so a small difference says nothing.
  if (!Number.isNaN(error)) clockError = Math.abs(error) > 3000 ? error : 0;
}

export function noReply() {
  throw new Problem(0);
}

/** Gives the Response of a request that succeeded. `path` is under /api/v1/, or a `next` URL. */
export async function send(method, path, { body, headers, signal } = {}) {
  const { token } = session;
  const url = new URL(path, location.origin + ROOT);
  // Keeping to this origin means that no URL in a reply can carry the token elsewhere.
  const response = await fetch(location.origin + url.pathname + url.search, {
    method,
    headers: {
      "Accept-Language": language,
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
      ...headers,
    },
    body: body && JSON.stringify(body),
    signal: signal ?? AbortSignal.timeout(TIMEOUT_MS),
    // The browser makes a request wait while another for the same URL may yet fill its cache.
    cache: "no-store",
  }).catch(noReply);
  noteServerTime(response);
  if (response.ok) return response;
  const problem = new Problem(response.status, await response.json().catch(() => ({})));
  if (problem.code === "not_authenticated" && token && token === session.token) {
    session.end({ lapsed: true });
  }
  throw problem;
}

export async function request(method, path, body, headers) {
  const response = await send(method, path, { body, headers });
  const text = await response.text().catch(noReply);
  return text ? JSON.parse(text) : null;
}

/** Empty values are left out of the query. */
export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const get = (path, query) => request("GET", withQuery(path, query));
export const post = (path, body = {}) => request("POST", path, body);

/** Every item of a paged list. */
export async function getAll(path, query) {
  let page = await get(path, { limit: 100, ...query });
  const results = [...page.results];
  while (page.next) {
    page = await get(page.next);
    results.push(...page.results);
  }
  return results;
}

/**
 * A POST that takes effect once, however often it has to be sent: every attempt carries the same
 * Idempotency-Key. For routes under games/ and reports/.
 */
export async function postOnce(path, body = {}) {
  const headers = { "Idempotency-Key": randomId() };
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await request("POST", path, body, headers);
    } catch (problem) {
      if (!problem.passing) throw problem;
      await pause(delay);
    }
  }
  return request("POST", path, body, headers);
}
