// What the page shows. Names and messages come from files, so they reach it only through textContent.
import { ROLES } from "./files.js";

/**
 * @import { Progress } from "wezk"
 * @import { Chosen, Role } from "./files.js"
 * @import { Made } from "./work.js"
 */

/** @type {Record<string, string>} */
const STAGES = {
  key: "Loading the key",
  witness: "Computing the witness",
  prove: "Proving and verifying",
  verify: "Verifying",
};

const MOST_SIGNALS_SHOWN = 999;

/** @type {(id: string) => any} */
export const element = (id) => document.getElementById(id);

/** @type {(text: string, tone?: "good" | "bad") => void} */
export function say(text, tone) {
  Object.assign(element("status"), { textContent: text, className: tone ?? "" });
}

/**
 * A button that is disabled outright loses the keyboard's focus, so these are only marked.
 * @type {(id: string, enabled: boolean) => void}
 */
export function enable(id, enabled) {
  element(id).ariaDisabled = String(!enabled);
}

/** @param {number} bytes */
function sizeText(bytes) {
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {number} ms */
function timeText(ms) {
  return ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(2)} s`;
}

/** @param {(role: Role) => void} clear */
export function addClearButtons(clear) {
  for (const role of ROLES) {
    const button = Object.assign(document.createElement("button"), {
      id: `clear-${role}`,
      textContent: "✕",
      ariaLabel: `Clear the ${element(role).cells[0].textContent.toLowerCase()}`,
      onclick: () => clear(role),
    });
    element(role).insertCell().append(button);
  }
}

/** @type {(role: Role, chosen: Chosen | undefined) => void} */
export function showFile(role, chosen) {
  const note = chosen && (chosen.example ? "example" : sizeText(chosen.file.size));
  element(role).cells[1].textContent = chosen ? `${chosen.file.name} (${note})` : "";
}

/** Shows the stages of one piece of work as they come, and times them. */
export class Stages {
  /** @type {{stage: string, start: number}[]} */
  #begun = [];

  /** @param {Progress} progress */
  show({ stage, done, total }) {
    if (this.#begun.at(-1)?.stage !== stage) {
      this.#begun.push({ stage, start: performance.now() });
      say(`${STAGES[stage]}…`);
    }
    element("progress").value = total ? done / total : 0;
  }

  /** Names and times, up to now. */
  rows() {
    return this.#begun.map(({ stage, start }, i) => [
      STAGES[stage],
      timeText((this.#begun[i + 1]?.start ?? performance.now()) - start),
    ]);
  }
}

/** @type {(id: string, value: unknown) => void} */
function offer(id, value) {
  URL.revokeObjectURL(element(id).href);
  element(id).href = URL.createObjectURL(
    new Blob([JSON.stringify(value, null, 1)], { type: "application/json" }),
  );
}

/** @param {string[]} signals */
function showSignals(signals) {
  const shown = signals.slice(0, MOST_SIGNALS_SHOWN);
  element("signals-title").textContent =
    shown.length < signals.length
      ? `The first ${shown.length} of ${signals.length} public signals`
      : shown.length
        ? "Public signals"
        : "No public signals";
  element("signals").replaceChildren(
    ...shown.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
}

/** @type {(made: Made, stages: Stages) => void} */
export function showResult({ proof, publicSignals }, stages) {
  offer("save-proof", proof);
  offer("save-public", publicSignals);
  showSignals(publicSignals);
  element("stages").replaceChildren();
  for (const texts of stages.rows()) {
    const row = element("stages").insertRow();
    for (const text of texts) row.insertCell().textContent = text;
  }
  element("made").hidden = false;
  element("result").scrollIntoView({ block: "nearest" });
}

/** @type {(used: Chosen[], isCurrent: boolean) => void} */
export function showOrigin(used, isCurrent) {
  const names = new Intl.ListFormat("en").format(used.map(({ file }) => file.name));
  element("origin").textContent = isCurrent
    ? `Made from ${names}.`
    : `Made earlier from ${names}, not from the files that are chosen now.`;
}
