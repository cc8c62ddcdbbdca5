// The worker's entry in a browser.
import { serve } from "./queue.js";
import { blobReader } from "./source.js";

const { receive } = serve({
  post: (message, transfer) => self.postMessage(message, { transfer }),
  gpu: async () => navigator.gpu,
  async code() {
    const response = await fetch(new URL("../wezk.wasm", import.meta.url));
    if (!response.ok) throw new Error(`cannot fetch ${response.url}: HTTP ${response.status}`);
    return response.arrayBuffer();
  },
  openFile: () => Promise.reject(new Error("a browser has no paths")),
  // Browsers hold a Blob outside the page's memory, and on disk if it is large.
  keep: async (download) => blobReader(await new Response(download).blob()),
});

self.onmessage = ({ data }) => receive(data);
