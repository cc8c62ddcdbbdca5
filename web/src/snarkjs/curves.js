// Stand-ins for snarkjs's curves. Callers name a ceremony's curve with one, or end its threads.
import { stopUnlessNeeded } from "../client.js";
import { MODULI, ORDERS, WezkError } from "../common.js";

/** @import * as Api from "../wezk.js" */

/**
 * Some callers terminate after every proof, and should not lose the keys that are kept. Others, such
 * as Jest's test files, each load the package anew, and must not leave a worker each.
 */
async function terminate() {
  stopUnlessNeeded();
}

/** @type {{id: Api.Curve, names: RegExp, curve: Api.SnarkjsCurve}[]} */
const KNOWN = [
  {
    id: "bn254",
    names: /^(alt)?bn(128|254)$/,
    curve: { name: "bn128", q: MODULI.bn254, r: ORDERS.bn254, terminate },
  },
  {
    id: "bls12-381",
    names: /^bls12381$/,
    curve: { name: "bls12381", q: MODULI["bls12-381"], r: ORDERS["bls12-381"], terminate },
  },
];

/**
 * @param {unknown} wanted
 * @param {(known: (typeof KNOWN)[0]) => boolean} matches
 */
function find(wanted, matches) {
  const known = KNOWN.find(matches);
  if (!known) throw new WezkError("argument", `Curve not supported: ${String(wanted)}`);
  return known;
}

/** @param {string | {name: string}} curve  a name, or one of our curves or of ffjavascript's */
export function lookUp(curve) {
  const name = typeof curve === "object" ? curve?.name : curve;
  const bare = String(name).toLowerCase().replace(/[-_ ]/g, "");
  return find(name, ({ names }) => names.test(bare));
}

/** @type {typeof Api.curves} */
export const curves = {
  getCurveFromName: async (name) => lookUp(name).curve,
  getCurveFromR: async (r) => find(r, ({ curve }) => String(curve.r) === String(r)).curve,
  getCurveFromQ: async (q) => find(q, ({ curve }) => String(curve.q) === String(q)).curve,
};

/**
 * Many programs end with `globalThis.curve_bn128.terminate()`. Those globals are ffjavascript's,
 * which would take ours for real curves. It sets them to null as it loads, so they are ours only
 * while they are undefined.
 */
export function provideGlobalCurves() {
  for (const { curve } of KNOWN) {
    const name = `curve_${curve.name}`;
    if (!(name in globalThis)) Object.assign(globalThis, { [name]: curve });
  }
}
