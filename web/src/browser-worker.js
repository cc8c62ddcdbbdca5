import { serve } from "./queue.js";

const { receive } = serve({
  post: (message, transfer) => self.postMessage(message, { transfer }),
  gpu: async () => navigator.gpu,
  async code() {
    const response = await fetch(new URL("./wezk.wasm", import.meta.url));
    if (!response.ok) throw new Error(`cannot fetch ${response.url}: HTTP ${response.status}`);
    return response.arrayBuffer();
  },
  openFile: () => Promise.reject(new Error("a browser has no paths")),
});

self.onmessage = ({ data }) => receive(data);
