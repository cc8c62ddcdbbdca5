// The package's entry: its interface by name, and the whole of it as the default export.
import * as api from "./api.js";

export * from "./api.js";
export default { ...api };
