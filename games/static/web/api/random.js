/** 128 random bits in hex. crypto.randomUUID would do, but plain-HTTP pages do not have it. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
