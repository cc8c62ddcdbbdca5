// The worker's entry in a browser.
import { serve } from "./queue.js";
import { blobReader } from "./source.js";

/** Bundlers recognise exactly these expressions, and that of the worker below. */
const MODULES = {
  prover: new URL("../wezk.wasm", import.meta.url),
  ceremony: new URL("../ceremony.wasm", import.meta.url),
};

function noPaths() {
  return new Error("a browser has no paths");
}

const { receive } = serve({
  post: (message, transfer) => self.postMessage(message, { transfer }),
  gpu: async () => navigator.gpu,
  async code(name) {
    const response = await fetch(MODULES[name]);
    if (!response.ok) throw new Error(`cannot fetch ${response.url}: HTTP ${response.status}`);
    return response.arrayBuffer();
  },
  cores: navigator.hardwareConcurrency ?? 1,
  startMember(onMessage, onCrash) {
    const worker = new Worker(new URL("./member-browser.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = (event) => {
      event.preventDefault(); // It would go on to the page, as a crash of this worker.
      onCrash();
    };
    return worker;
  },
  openFile: () => Promise.reject(noPaths()),
  openOutput() {
    throw noPaths();
  },
  // Browsers hold a Blob outside the page's memory, and on disk if it is large.
  keep: async (download) => blobReader(await new Response(download).blob()),
});

self.onmessage = ({ data }) => receive(data);
