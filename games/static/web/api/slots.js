// A browser opens at most six HTTP/1.1 connections to a host, for all its tabs together, and a
// stream keeps one. So only the streams of the tabs used last stay open, and the others poll.
// Tabs agree by broadcast, as Web Locks are missing on plain HTTP.

import { randomId } from "./random.js";

const STREAMS = 4;

export class Slot {
  #id = randomId();
  #channel = new BroadcastChannel("eights.streams");
  #newer = new Set();
  #change = new AbortController();

  /** Asks for a slot now and whenever the tab is used again, until `signal` is aborted. */
  constructor(signal) {
    this.#channel.onmessage = ({ data }) =>
      this.#update(() => (data.wanted ? this.#newer.add(data.id) : this.#newer.delete(data.id)));
    const claim = () => this.#claim();
    ["focus", "pageshow"].forEach((type) => addEventListener(type, claim, { signal }));
    addEventListener("pagehide", () => this.#tell(false), { signal });
    signal.addEventListener("abort", () => {
      this.#tell(false);
      this.#channel.close();
    });
    claim();
  }

  get held() {
    return this.#newer.size < STREAMS;
  }

  /** A signal that is aborted when `held` next changes. */
  get changed() {
    return this.#change.signal;
  }

  #claim() {
    this.#update(() => this.#newer.clear());
    this.#tell(true);
  }

  #tell(wanted) {
    this.#channel.postMessage({ id: this.#id, wanted });
  }

  #update(alter) {
    const before = this.held;
    alter();
    if (this.held === before) return;
    this.#change.abort();
    this.#change = new AbortController();
  }
}
