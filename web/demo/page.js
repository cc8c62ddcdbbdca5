// Names and messages come from files, so they reach the page only through textContent.
import { adapter, createProver, WezkError } from "wezk";

/**
 * @import { Options, Progress, ProofAndSignals, Prover } from "wezk"
 * @typedef {"key" | "witness" | "inputs" | "circuit"} Role
 */

/** @type {Record<string, Role>} by a file's first four bytes */
const MAGICS = { zkey: "key", wtns: "witness", "\0asm": "circuit" };
const ROLES = /** @type {const} */ (["key", "witness", "inputs", "circuit"]);
const STAGES = {
  download: "Download",
  key: "Load the key",
  witness: "Compute the witness",
  prove: "Prove and check",
  verify: "Verify",
  compute: "Compute",
};

/** @type {Partial<Record<Role, File>>} */
const files = {};
/** @type {{prover: Prover, key: File, device: string} | undefined} kept for the next proof */
let resident;
/** @type {ProofAndSignals | undefined} */
let made;
/** @type {AbortController | undefined} of the work under way */
let running;
/** @type {{cell: HTMLElement, start: number, stage: string} | undefined} */
let timing;

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);

/** @type {(text: string, tone?: "good" | "bad") => void} */
function say(text, tone) {
  Object.assign(element("status"), { textContent: text, className: tone ?? "" });
}

/** @param {number} bytes */
function sizeText(bytes) {
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function isComplete() {
  return Boolean(files.key && (files.witness || (files.inputs && files.circuit)));
}

function render() {
  for (const role of ROLES) {
    const file = files[role];
    element(role).textContent = file ? `${file.name} (${sizeText(file.size)})` : "";
  }
  for (const id of ["choose", "example", "device", "verify"])
    element(id).disabled = Boolean(running);
  element("prove").disabled = Boolean(running) || !isComplete();
  element("cancel").hidden = element("progress").hidden = !running;
  element("result").hidden = !made;
}

// ---- Files ----

/** @param {File} file */
async function roleOf(file) {
  const head = await file.slice(0, 1024).text();
  const isJson = /\.json$/i.test(file.name) || head.trimStart().startsWith("{");
  return MAGICS[head.slice(0, 4)] ?? (isJson ? "inputs" : undefined);
}

/** @param {File[]} chosen */
async function take(chosen) {
  const roles = await Promise.all(chosen.map((file) => roleOf(file).catch(() => undefined)));
  if (running || chosen.length === 0) return;
  const rival = roles.findIndex((role, i) => role && roles.indexOf(role) < i);
  if (rival >= 0) {
    const first = chosen[roles.indexOf(roles[rival])];
    return say(`Choose either ${first.name} or ${chosen[rival].name}.`, "bad");
  }
  chosen.forEach((file, i) => roles[i] && (files[roles[i]] = file));
  if (roles.includes("witness")) files.inputs = files.circuit = undefined;
  else if (roles.includes("inputs") || roles.includes("circuit")) files.witness = undefined;

  if (roles.some(Boolean)) forgetProof();
  const stray = chosen.find((_, i) => !roles[i]);
  if (stray) say(`${stray.name} is not a key, a witness, inputs or a circuit.`, "bad");
  else if (isComplete()) say("Ready to prove.");
  else say(files.key ? "Add a witness, or inputs and circuit.wasm." : "Add a key.");
  render();
}

/** @param {string} name */
async function fetchExample(name) {
  const response = await fetch(`example/${name}`);
  if (!response.ok) throw new Error(`Cannot fetch the example's ${name}: HTTP ${response.status}`);
  return new File([await response.blob()], name);
}

/**
 * A large number is taken as it is written. Where the browser cannot give that text, wezk refuses it.
 * @param {File} file
 */
async function readInputs(file) {
  /** @type {(name: string, value: unknown, context?: {source?: string}) => unknown} */
  const keepDigits = (_, value, context) =>
    typeof value === "number" && !Number.isSafeInteger(value) ? (context?.source ?? value) : value;
  try {
    return JSON.parse(await file.text(), keepDigits);
  } catch (error) {
    throw new Error(`${file.name}: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
}

// ---- Work ----

function endStage() {
  if (!timing) return;
  const ms = performance.now() - timing.start;
  timing.cell.textContent = ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(2)} s`;
  timing = undefined;
}

/** @param {Progress} progress */
function showProgress({ stage, done, total }) {
  if (timing?.stage !== stage) {
    endStage();
    const row = element("stages").insertRow();
    row.insertCell().textContent = STAGES[stage];
    timing = { cell: row.insertCell(), start: performance.now(), stage };
    timing.cell.textContent = "…";
  }
  if (total) element("progress").value = done / total;
  else element("progress").removeAttribute("value");
}

/** @param {(options: Options) => Promise<void>} work */
async function run(work) {
  const { signal } = (running = new AbortController());
  say("Working. A GPU's first proof also compiles its kernels.");
  render();
  try {
    await work({ signal, onProgress: showProgress });
  } catch (error) {
    if (signal.aborted) say("Cancelled.");
    else say(/** @type {Error} */ (error).message, "bad");
  }
  endStage();
  running = undefined;
  render();
}

function forgetProof() {
  made = undefined;
  element("insecure").checked = false;
  element("insecure-choice").hidden = true;
  element("stages").replaceChildren();
}

/** @type {(key: File, options: Options) => Promise<Prover>} */
async function proverFor(key, options) {
  const device = element("device").value;
  if (resident?.key === key && resident.device === device) return resident.prover;
  resident?.prover.close();
  resident = undefined;
  resident = { prover: await createProver(key, { ...options, device }), key, device };
  return resident.prover;
}

/** @type {(id: string, value: unknown) => void} */
function offer(id, value) {
  URL.revokeObjectURL(element(id).href);
  element(id).href = URL.createObjectURL(
    new Blob([JSON.stringify(value, null, 1)], { type: "application/json" }),
  );
}

/** @param {Options} options */
async function prove(options) {
  const { key, witness, inputs, circuit } = /** @type {Record<Role, File>} */ (files);
  const prover = await proverFor(key, options);
  made = await (witness
    ? prover.prove(witness, options)
    : prover.fullProve(await readInputs(inputs), circuit, options));
  element("signals").textContent = made.publicSignals.join("\n") || "none";
  offer("save-proof", made.proof);
  offer("save-public", made.publicSignals);
  const engine = prover.engine.kind === "gpu" ? `the GPU (${prover.engine.name})` : "the CPU";
  say(`Proved on ${engine}: ${prover.wires} wires, ${prover.curve.toUpperCase()}.`, "good");
}

/**
 * The choice to allow a forgeable key is offered only once this proof's key has been refused.
 * @param {Options} options
 */
async function verify(options) {
  if (!made || !resident) return;
  const insecure = element("insecure").checked;
  try {
    const holds = await resident.prover.verify(made.publicSignals, made.proof, {
      ...options,
      insecure,
    });
    if (!holds) say("The proof is not valid.", "bad");
    else if (insecure) say("The proof passes, but anyone could have forged it.");
    else say("The proof is valid.", "good");
  } catch (error) {
    if (error instanceof WezkError && error.code === "insecure")
      element("insecure-choice").hidden = false;
    throw error;
  }
}

// ---- Events ----

element("choose").onclick = () => element("picker").click();
element("picker").onchange = () => {
  take([...element("picker").files]);
  element("picker").value = ""; // so that a file can be chosen again after it has changed
};
element("example").onclick = () =>
  Promise.all(["circuit.zkey", "witness.wtns"].map(fetchExample)).then(take, (error) =>
    say(error.message, "bad"),
  );
element("prove").onclick = () => {
  forgetProof();
  run(prove);
};
element("verify").onclick = () => run(verify);
element("cancel").onclick = () => running?.abort();

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    element("drop").classList.toggle("over", type === "dragover");
    if (type === "drop") take([...(event.dataTransfer?.files ?? [])]);
  });
}

adapter().then(
  (found) => {
    const text = found
      ? found.name + (found.software ? " (software)" : "")
      : "none: proofs run on the CPU";
    element("adapter").textContent = text;
    // The example is so small that the automatic choice would never show the GPU at work.
    if (found && !found.software && !running) element("device").value = "gpu";
  },
  (error) => say(error.message, "bad"),
);
