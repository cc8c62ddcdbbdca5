// serve.js FOLDER PORT: serve a folder to this machine alone. WebGPU needs localhost or HTTPS.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

/**
 * @param {Record<string, string>} folders  by the start of the paths that they serve, longest first
 * @param {number} port  0 for any
 * @returns {Promise<{url: string, close: () => void}>}
 */
export function serve(folders, port) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing removes every "..", and nothing is decoded after it.
      const path = new URL(request.url ?? "", "http://localhost").pathname.replace(
        /\/$/,
        "/index.html",
      );
      const [start, folder] = Object.entries(folders).filter(([start]) =>
        path.startsWith(start),
      )[0];
      const body = await readFile(join(folder, path.slice(start.length)));
      const type = TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, "content-length": body.length }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({
        url: `http://127.0.0.1:${address.port}/`,
        close: () => server.close().closeAllConnections(),
      });
    });
  });
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const [folder, port] = process.argv.slice(2);
  await serve({ "/": folder }, Number(port)).then(
    ({ url }) => console.log(`The page is at ${url} until you press Ctrl-C.`),
    (error) => {
      console.error(
        `Cannot serve on port ${port}: ${error.message}. Try another: make web PORT=8001`,
      );
      process.exitCode = 1;
    },
  );
}
