// A worker that computes hears of a cancellation only if it pauses.

/** How often it does so, and reports its progress. */
export const REPORT_MS = 50;

/** Waits for one turn of the event loop. A timer would too, but has a least delay. */
export function letMessagesIn() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  }).finally(() => port1.close());
}
