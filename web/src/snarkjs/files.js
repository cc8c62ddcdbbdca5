// What snarkjs's functions on files share: where an output goes, and a file's contents as objects.
import { originOf } from "../bytes.js";
import { platform, request } from "../client.js";
import { demand, joined } from "../common.js";

/** @import * as Api from "../wezk.js" */

/**
 * @param {Api.Destination} destination
 * @returns {import("../worker/sink.js").Target}
 */
export function targetOf(destination) {
  const { type, fileName = destination } = Object(destination);
  if (type === "mem" || type === "bigMem") return {};
  const isNamed = (typeof fileName === "string" && fileName !== "") || fileName instanceof URL;
  const target = isNamed && platform.locate(fileName);
  demand(
    target && "path" in target,
    'an output must be an object such as { type: "mem" }, or in Node a path',
  );
  return target;
}

/**
 * Give a "mem" or "bigMem" object the file that a job has written.
 * @param {Api.Destination} destination
 * @param {{pages: Uint8Array[]}} written
 */
export function deliver(destination, { pages }) {
  const file = Object(destination);
  if (file.type === "mem") file.data = joined(pages);
  if (file.type === "bigMem") file.data = pages;
}

/** @param {Uint8Array[]} pages */
function* linesOf(pages) {
  const decoder = new TextDecoder();
  let rest = "";
  for (const page of pages) {
    const lines = (rest + decoder.decode(page)).split("\n");
    page.fill(0); // It may be a witness's.
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/**
 * Parse what wezk_export_json has written. That can be longer than any string, so it goes line by
 * line: each is a bracket or a whole value, after a name if it is a member.
 * @param {Uint8Array[]} pages
 */
function parseListing(pages) {
  /** @type {any[]} the lists and objects that are open, within a list for the document itself */
  const open = [[]];
  for (const line of linesOf(pages)) {
    const [, name, text] = /^(?:"(\w+)": )?(.*?),?$/.exec(line) ?? [];
    if (text === "]" || text === "}") {
      open.pop();
      continue;
    }
    const opened = text === "[" ? [] : text === "{" ? {} : undefined;
    const value = opened ?? JSON.parse(text);
    if (name) open.at(-1)[name] = value;
    else open.at(-1).push(value);
    if (opened) open.push(opened);
  }
  return open[0][0];
}

/**
 * @param {"r1cs" | "wtns" | "zkey" | "ptau"} kind
 * @param {Api.Source} file
 * @param {Api.Options} options
 */
export async function contentsOf(kind, file, options) {
  const args = { file: originOf(`the .${kind} file`, file), kind };
  return parseListing((await request("exportJson", args, options)).pages);
}
