// Adds dist/node.cjs and its types, for where `require` cannot load an ES module: Jest, and Node
// before 20.19. The workers stay ES modules.
import { copyFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const dist = fileURLToPath(new URL("dist/", import.meta.url));

await build({
  configFile: false,
  logLevel: "warn",
  build: {
    ssr: `${dist}node.js`,
    outDir: dist,
    emptyOutDir: false,
    rolldownOptions: { output: { format: "cjs", exports: "named", entryFileNames: "node.cjs" } },
  },
});
await copyFile(`${dist}wezk.d.ts`, `${dist}wezk.d.cts`);
