// What snarkjs's functions on files share: where an output goes, and a file's contents as objects.
import { originOf } from "../bytes.js";
import { platform, request } from "../client.js";
import { demand, joined } from "../common.js";

/**
 * @import * as Api from "../wezk.js"
 * @import { Origin } from "../worker/source.js"
 */

/**
 * Have a job write a file, whole or not at all.
 * @template {{pages: Uint8Array[]}} Written
 * @param {Api.Destination} destination
 * @param {{isSecret: boolean, inputs: (Origin | undefined)[]}} rules  it must not replace those inputs
 * @param {(target?: import("../worker/sink.js").Target) => Promise<Written>} job
 */
export async function writeTo(destination, { isSecret, inputs }, job) {
  const file = Object(destination);
  if (file.type === "mem" || file.type === "bigMem") {
    const written = await job();
    file.data = file.type === "mem" ? joined(written.pages) : written.pages;
    return written;
  }
  const { fileName = destination } = file;
  const isNamed = (typeof fileName === "string" && fileName !== "") || fileName instanceof URL;
  const place = isNamed && platform.locate(fileName);
  demand(
    place && "path" in place && platform.beginFile,
    'an output must be an object such as { type: "mem" }, or in Node a path',
  );
  const paths = inputs.flatMap((input) => (input && "path" in input ? [input.path] : []));
  const draft = platform.beginFile(place.path, { isSecret, inputs: paths });
  try {
    const written = await job(draft.target);
    draft.publish();
    return written;
  } finally {
    draft.discard();
  }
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
