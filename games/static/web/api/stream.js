// Server-Sent Events over fetch, because EventSource cannot send a token.

import { noReply, send } from "./client.js";

// The server pings every 15 seconds. A connection that is silent for longer than this is dead.
const SILENCE_MS = 40_000;

function parse(block) {
  let name = "message";
  const data = [];
  for (const line of block.split("\n")) {
    if (line.startsWith("event:")) name = line.slice(6).trim();
    if (line.startsWith("data:")) data.push(line.slice(5));
  }
  return data.length ? { name, data: JSON.parse(data.join("\n")) } : null;
}

/** Reads one connection until the server closes it. Throws a Problem if it breaks or is aborted. */
export async function readStream(path, { onOpen, onEvent, signals }) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signals.forEach((signal) =>
    signal.addEventListener("abort", hangUp, { signal: connection.signal }),
  );
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const headers = { Accept: "text/event-stream" };
    const response = await send("GET", path, { headers, signal: connection.signal });
    await onOpen();
    // The game is over, and there is nothing after the point to resume from.
    if (response.status === 204) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (;;) {
      const { done, value } = await reader.read().catch(noReply);
      if (done) return;
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      const blocks = (unfinished + value.replaceAll("\r", "")).split("\n\n");
      unfinished = blocks.pop();
      blocks.map(parse).filter(Boolean).forEach(onEvent);
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}
