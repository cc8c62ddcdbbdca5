// A member of a crew: an instance of the module that serves another worker's requests in turn.
import { Module } from "./module.js";
import { letMessagesIn, REPORT_MS } from "./pause.js";

/** @import { FromMember, ToMember } from "./crew.js" */

/** wezk_device */
const DEVICE_CPU = 1;

/**
 * @param {(message: FromMember, transfer: ArrayBuffer[]) => void} post
 * @returns {(message: ToMember) => void}
 */
export function serveCrew(post) {
  const module = new Module();
  let lastTask = Promise.resolve();
  // Counts of requests. A cancellation is for all that came before it.
  let [received, started, cancelled] = [0, 0, 0];
  let reported = 0;

  /** @type {(done: number, total: number) => boolean | Promise<boolean>} */
  function progress(done, total) {
    const goOn = () => started > cancelled;
    if (done === total || performance.now() - reported < REPORT_MS) return goOn();
    reported = performance.now();
    post({ fraction: done / total }, []);
    return letMessagesIn().then(goOn);
  }

  /** @param {WebAssembly.Module} code */
  async function start(code) {
    await module.instantiate(code, { gpu: {}, host: { progress } });
    if (await module.call("start", DEVICE_CPU, 0)) throw new Error("out of memory");
  }

  /** @param {Uint8Array} request  becomes the reply, and the rest of it is wiped */
  async function serve(request) {
    started++;
    reported = performance.now();
    const address = module.allocate(request.length);
    if (!address) throw new Error("out of memory");
    module.bytes(address, request.length).set(request);
    const length = await module.call("crew_serve", address);
    request.fill(0, length).set(module.bytes(address, length));
    module.release(address, request.length);
    module.wipeStacks();
    post({ reply: request.subarray(0, length) }, [/** @type {ArrayBuffer} */ (request.buffer)]);
  }

  return (message) => {
    if ("cancel" in message) return void (cancelled = received);
    if ("request" in message) received++;
    lastTask = lastTask
      .then(() => ("code" in message ? start(message.code) : serve(message.request)))
      .catch(() => post({ lost: true }, []));
  };
}
