// Keeps something up to date: by a stream where it can have one, else by polling.

import { Problem } from "./client.js";
import { pause } from "./pause.js";
import { Slot } from "./slots.js";
import { readStream } from "./stream.js";

const pollMs = () => (document.hidden ? 15_000 : 4000);
const RETRY_MS = [250, 1000, 2000, 4000];

const cutOff = new Set();

/** Sends "change" when `lost` may have changed. */
export const connection = Object.assign(new EventTarget(), { lost: false });

function report(follower, lost) {
  if (lost) cutOff.add(follower);
  else cutOff.delete(follower);
  connection.lost = cutOff.size > 0;
  connection.dispatchEvent(new Event("change"));
}

/**
 * Runs until `signal` is aborted or the server refuses.
 *   stream()   the path to stream from, asked afresh for each connection; null to poll
 *   onEvent    gets each {name, data}
 *   catchUp()  fetches whatever was missed; it runs on each connection and is also the poll
 *   onRefused  gets the Problem that ended it
 */
export async function follow({ stream, onEvent, catchUp, onRefused, signal }) {
  if (signal.aborted) return;
  const slot = new Slot(signal);
  let failures = 0;
  let crowded = false;
  const refresh = async () => {
    await catchUp();
    failures = 0;
    report(slot, false);
  };
  while (!signal.aborted) {
    const signals = [signal, slot.changed];
    const path = slot.held && !crowded && stream();
    crowded = false;
    try {
      await (path ? readStream(path, { onOpen: refresh, onEvent, signals }) : refresh());
      await pause(path ? 1000 : pollMs(), ...signals);
    } catch (problem) {
      if (signals.some((each) => each.aborted)) continue;
      if (!(problem instanceof Problem)) throw problem;
      crowded = problem.code === "rate_limited";
      if (!problem.passing && !crowded) {
        onRefused(problem);
        break;
      }
      // One failure is routine: a proxy has closed a long connection.
      report(slot, failures > 0 && !crowded);
      const delay = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)];
      // The jitter spreads out the clients of a server that has just restarted.
      await pause(delay * (1 + Math.random() / 2), ...signals);
    }
  }
  report(slot, false);
}
