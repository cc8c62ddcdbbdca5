// The page's state, and what each event does to it.
import { adapter } from "wezk";
import { examine, fetchExample, ROLES } from "./files.js";
import {
  addClearButtons,
  element,
  enable,
  say,
  showFile,
  showOrigin,
  showResult,
  Stages,
} from "./view.js";
import { forgetKey, isForgeable, prove, verify } from "./work.js";

/**
 * @import { CallOptions } from "wezk"
 * @import { Chosen, Role } from "./files.js"
 * @import { Files } from "./work.js"
 */

/** @type {Role[]} */
const FOR_VERIFYING = ["vkey", "proof", "publics"];

/** @type {Partial<Files>} */
const files = {};
/** @type {Chosen[] | undefined} what the proof on show was made from */
let used;
/** @type {AbortController | undefined} of the work under way */
let running;
/** Counts the user's choices, so that an example which arrives after a later one can be ignored. */
let choices = 0;
/** Files are taken in the order they were chosen, and work starts only once they have been. */
let taking = Promise.resolve();

/** What stands in the way of a proof, if anything. */
function obstacleToProving() {
  const { key, witness, inputs, circuit } = files;
  if (witness && inputs)
    return `Clear ${witness.file.name} or ${inputs.file.name}: a proof is of one or the other.`;
  if (!key) return "To prove, add a key.";
  if (!witness && !inputs) return "To prove, add inputs or a witness.";
  return inputs && !circuit ? "To prove from inputs, add circuit.wasm." : undefined;
}

function obstacleToVerifying() {
  const missing = FOR_VERIFYING.find((role) => !files[role]);
  return missing && `To verify, add the ${element(missing).cells[0].textContent.toLowerCase()}.`;
}

function render() {
  for (const role of ROLES) {
    showFile(role, files[role]);
    enable(`clear-${role}`, !running && role in files);
  }
  for (const id of ["choose", "example"]) enable(id, !running);
  enable("prove", !running && !obstacleToProving());
  enable("verify", !running && !obstacleToVerifying());
  enable("cancel", Boolean(running));
  if (used)
    showOrigin(used, !obstacleToProving() && used.every((chosen) => files[chosen.role] === chosen));
}

/** @param {unknown} error */
function complain(error) {
  say(/** @type {Error} */ (error).message, "bad");
}

// ---- Files ----

/** @type {(role: Role, chosen?: Chosen) => void} */
function place(role, chosen) {
  if (chosen) files[role] = chosen;
  else delete files[role];
  if (role === "key") forgetKey();
  if (role === "vkey") {
    element("insecure").checked = false;
    element("insecure-choice").hidden = true;
  }
}

/** @param {Role[]} changed */
function advise(changed) {
  const advice = [];
  if (changed.some((role) => !FOR_VERIFYING.includes(role)))
    advice.push(obstacleToProving() ?? "Ready to prove.");
  if (changed.some((role) => FOR_VERIFYING.includes(role)))
    advice.push(obstacleToVerifying() ?? "Ready to verify.");
  say(advice.join(" "));
  render();
}

/** @type {(given: File[], example: boolean) => Promise<void>} */
async function take(given, example) {
  const outcomes = await Promise.allSettled(given.map((file) => examine(file, example)));
  const taken = outcomes.flatMap((outcome) =>
    outcome.status === "fulfilled" ? [outcome.value] : [],
  );
  const roles = taken.map(({ role }) => role);
  for (const { role, file } of taken) {
    const first = taken[roles.indexOf(role)].file;
    if (first !== file) throw new Error(`Choose either ${first.name} or ${file.name}.`);
  }
  if (example) for (const role of /** @type {const} */ (["inputs", "circuit"])) place(role);
  if (roles.includes("inputs") && files.witness?.example) place("witness");
  for (const chosen of taken) place(chosen.role, chosen);
  advise(roles);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

/** @type {(given: File[], example?: boolean) => void} */
function choose(given, example = false) {
  if (given.length === 0) return;
  if (running)
    return say(`${given[0].name} was not taken. Cancel the work, or wait for it.`, "bad");
  choices++;
  taking = taking.then(() => take(given, example)).catch(complain);
}

async function useExample() {
  if (running) return;
  const choice = ++choices;
  const given = await Promise.all(["circuit.zkey", "witness.wtns"].map(fetchExample));
  if (choice === choices) choose(given, true);
}

// ---- Work ----

/**
 * @param {() => string | undefined} obstacle
 * @param {(files: Files, options: CallOptions, stages: Stages) => Promise<void>} work
 */
async function run(obstacle, work) {
  if (running) return;
  const { signal } = (running = new AbortController());
  const stages = new Stages();
  choices++;
  try {
    await taking;
    if (obstacle()) throw new Error(obstacle());
    say("Starting…");
    render();
    await work(
      /** @type {Files} */ (files),
      { signal, onProgress: (step) => stages.show(step) },
      stages,
    );
  } catch (error) {
    if (signal.aborted) say("Cancelled.");
    else complain(error);
  }
  element("progress").value = 0;
  running = undefined;
  render();
}

/** @type {Parameters<typeof run>[1]} */
async function proveAndShow(given, options, stages) {
  const made = await prove(given, { ...options, device: element("device").value });
  const engine = made.engine.kind === "gpu" ? `the GPU (${made.engine.name})` : "the CPU";
  if (made.forgeable)
    say(
      `Proved on ${engine} and verified, but anyone can forge proofs for ${given.key.file.name}.`,
    );
  else say(`Proved on ${engine} and verified.`, "good");
  used = made.used;
  render();
  showResult(made, stages);
}

/**
 * The choice to allow a forgeable key is offered only once this key has been refused.
 * @type {Parameters<typeof run>[1]}
 */
async function verifyAndShow(given, options) {
  const insecure = element("insecure").checked;
  await verify(given, { ...options, insecure }).catch((error) => {
    if (isForgeable(error)) element("insecure-choice").hidden = false;
    throw error;
  });
  const [vkey, proof, publics] = FOR_VERIFYING.map((role) => given[role].file.name);
  if (insecure) say(`${proof} passes, but anyone could have forged it.`);
  else say(`${proof} is a valid proof of ${publics} under ${vkey}.`, "good");
}

// ---- Events ----

/**
 * The second click of a double click does nothing, whatever is under the pointer by then.
 * @type {(id: string, action: () => unknown) => void}
 */
function onClick(id, action) {
  element(id).onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 || action();
}

onClick("choose", () => running || element("picker").click());
onClick("example", () => useExample().catch(complain));
onClick("prove", () => run(obstacleToProving, proveAndShow));
onClick("verify", () => run(obstacleToVerifying, verifyAndShow));
onClick("cancel", () => running?.abort());

addClearButtons((role) => {
  if (running || !files[role]) return;
  choices++;
  place(role);
  advise([role]);
});

element("picker").onchange = () => {
  choose([...element("picker").files]);
  element("picker").value = ""; // so that a file can be chosen again after it has changed
};

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    element("drop").classList.toggle("over", type === "dragover");
    if (type === "drop") choose([...(event.dataTransfer?.files ?? [])]);
  });
}

render();
adapter().then((found) => {
  element("adapter").textContent = found
    ? `GPU: ${found.name}${found.software ? " (software)" : ""}`
    : "This browser offers no GPU, so proofs run on the CPU.";
  if (found) element("device").add(new Option("GPU", "gpu"));
}, complain);
