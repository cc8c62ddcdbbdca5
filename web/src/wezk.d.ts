/**
 * Groth16 proofs and ceremonies, MSM, NTT, FFT, Hemera and binary tower fields on WebGPU.
 *
 * Calls run in one worker, in the order they were made. Arguments are copied when the call is
 * made, and are never changed.
 */

/**
 * A file. A string is a URL, or in Node a path unless it starts with `http:`, `https:` or `file:`.
 * Blobs, paths and URLs are read in slices.
 */
export type Source =
  | string
  | URL
  | Blob
  | ArrayBuffer
  | ArrayBufferView
  | { type: "mem"; data?: Uint8Array }
  | { type: "bigMem"; data?: Uint8Array[] }
  | { type: "file"; fileName: string };

/**
 * Where a file goes: in Node a path, where it appears whole or not at all, or anywhere an object that
 * gets it as its `data`. That of "bigMem" is a list of pages, and so may pass 2 GiB.
 */
export type Destination =
  | string
  | URL
  | { type: "mem"; data?: Uint8Array }
  | { type: "bigMem"; data?: Uint8Array[] }
  | { type: "file"; fileName: string };

/** Any typed array, taken as its bytes. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** Results own an ArrayBuffer, which TypeScript can be told in this way before version 5.7 too. */
export type NewBytes = ReturnType<Uint8Array["slice"]>;
export type NewFloats = ReturnType<Float32Array["slice"]>;

export type Curve = "bn254" | "bls12-381";
export type Stage = "download" | "key" | "witness" | "prove" | "verify" | "compute";

/** Each stage starts with a `done` of 0. `total` is 0 while it is unknown. */
export interface Progress {
  stage: Stage;
  done: number;
  total: number;
}

export interface Engine {
  kind: "cpu" | "gpu";
  /** The adapter's name, or "CPU". */
  name: string;
}

/** Every call rejects an option that it does not know. */
export interface CallOptions {
  /** Rejects the call at once with the signal's reason. The worker stops at its next step. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Hears the library's log, and why a proof is not valid. */
  logger?: Logger | null;
}

export interface Options extends CallOptions {
  /**
   * "auto", the default, opens a GPU once that should pay, and never a software adapter.
   * "gpu" takes any adapter, and fails without one.
   */
  device?: "auto" | "cpu" | "gpu";
  /**
   * The most bytes of GPU memory to hold, shared by the calls and provers that give the same
   * `device` and `gpuMemory`. A larger key is streamed for each proof. 0, the default, is no limit.
   */
  gpuMemory?: number;
  /** Told which engine did the work, just before the call resolves. */
  onEngine?: (engine: Engine) => void;
}

export type ErrorCode =
  "argument" | "format" | "invalid" | "io" | "memory" | "device" | "insecure" | "internal";

export class WezkError extends Error {
  constructor(code: ErrorCode, message: string);
  readonly code: ErrorCode;
}

/** The adapter that WebGPU offers, or null. */
export function adapter(): Promise<{ name: string; software: boolean } | null>;

/** End the worker, rejecting unfinished calls and closing every prover. A later call starts anew. */
export function shutdown(): void;

// ---- Groth16 ----

export interface Groth16Proof {
  pi_a: string[];
  pi_b: string[][];
  pi_c: string[];
  protocol: string;
  curve: string;
}

export type PublicSignals = string[];

export interface ProofAndSignals {
  proof: Groth16Proof;
  publicSignals: PublicSignals;
}

/** A `number` must be a safe integer, and a string must not be blank. */
export type Signal = string | number | bigint | boolean | ArrayLike<Signal> | CircuitSignals;
export interface CircuitSignals {
  [name: string]: Signal;
}

/** snarkjs's names. */
export type NumericString = string;
export type SignalValueType = Signal;
export type ZKArtifact = string | Uint8Array;

export interface Logger {
  debug?(message: string): void;
  info?(message: string): void;
  warn?(message: string): void;
  error?(message: string): void;
}

/** snarkjs's, with no effect here. A circuit's assertions are always checked. */
export interface WitnessOptions {
  sanityCheck?: boolean;
  memorySize?: number;
  singleThread?: boolean;
  sym?: unknown;
  logGetSignal?: unknown;
  logSetSignal?: unknown;
  logStartComponent?: unknown;
  logFinishComponent?: unknown;
}

export interface ProveOptions extends Options {
  /** The most workers that share a key on the CPU. 0, the default, is one for each core, up to 32. */
  threads?: number;
  /** snarkjs's name for one thread. */
  singleThread?: boolean;
}

export interface VerifyOptions extends CallOptions {
  /**
   * For development: verify under a key for which anyone can forge proofs, such as one with no
   * contribution. Without this, such a key rejects the call with the code "insecure".
   */
  insecure?: boolean;
}

/**
 * These take and return what snarkjs's functions of the same names do. The last four keys, of 512 MiB
 * together, stay loaded for later calls whose key has the same bytes.
 */
export const groth16: {
  prove(
    zkey: Source,
    witness: Source,
    logger?: Logger | null,
    options?: ProveOptions,
  ): Promise<ProofAndSignals>;
  fullProve(
    input: CircuitSignals,
    wasm: Source,
    zkey: Source,
    logger?: Logger | null,
    witnessOptions?: WitnessOptions | null,
    options?: ProveOptions,
  ): Promise<ProofAndSignals>;
  /**
   * False for any fault in the proof or the signals, except that a `number` past 2^53 - 1 rejects.
   * So does a key that is malformed or forgeable.
   */
  verify(
    verificationKey: unknown,
    publicSignals: readonly Signal[],
    proof: object,
    logger?: Logger | null,
    options?: VerifyOptions,
  ): Promise<boolean>;
  exportSolidityCallData(proof: Groth16Proof, publicSignals: PublicSignals): Promise<string>;
};

/** A key that stays on its engine until it is closed. It keeps the options that it was made with. */
export interface LoadedKey {
  readonly curve: Curve;
  readonly wires: number;
  readonly publics: number;
  /** Where the key was when it was last used. */
  readonly engine: Engine;
  /** Release the key, after the calls made so far. */
  close(): Promise<void>;
}

export interface Prover extends LoadedKey {
  prove(witness: Source, options?: CallOptions): Promise<ProofAndSignals>;
  /** The circuit stays loaded too, for as long as `wasm` has the same bytes. */
  fullProve(
    input: CircuitSignals,
    wasm: Source,
    options?: CallOptions & WitnessOptions,
  ): Promise<ProofAndSignals>;
  verify(
    publicSignals: readonly Signal[],
    proof: object,
    options?: VerifyOptions,
  ): Promise<boolean>;
}

export function createProver(zkey: Source, options?: ProveOptions): Promise<Prover>;

// ---- bellman ----

/**
 * What bellman's parameters leave out. `r1cs` has the constraints, without the rows that bellman adds
 * for the inputs. Or else two flags for each wire say whether any row of A, and of B, has it, and
 * every proof brings its rows.
 */
export type BellmanCircuit =
  | { r1cs: Source }
  | { aDensity: ArrayLike<boolean | number>; bDensity: ArrayLike<boolean | number> };

/** Little-endian scalars of 32 bytes. */
export interface Assignment {
  /** One for each wire: the constant 1, the inputs, and then the rest. */
  witness: Bytes;
  /** The value of A in each constraint, and then of wire 0 and of each input. */
  a?: Bytes;
  /** The same for B, where those last rows are 0. */
  b?: Bytes;
}

export interface BellmanProver extends LoadedKey {
  /** From a .wtns file or from scalars. The proof has 192 bytes. */
  prove(
    witness: Source | Assignment,
    options?: CallOptions,
  ): Promise<{ proof: NewBytes; publicSignals: PublicSignals }>;
  verify(publicSignals: readonly Signal[], proof: Bytes, options?: VerifyOptions): Promise<boolean>;
}

export const bellman: {
  createProver(
    parameters: Source,
    circuit: BellmanCircuit,
    options?: ProveOptions,
  ): Promise<BellmanProver>;
  /** `key` is bellman's verifying key, or its parameters. */
  verify(
    key: Source,
    publicSignals: readonly Signal[],
    proof: Bytes,
    options?: VerifyOptions,
  ): Promise<boolean>;
};

// ---- The rest of snarkjs's interface. Each call may have options after snarkjs's arguments. ----

/** Names a curve. It has none of ffjavascript's arithmetic. */
export interface SnarkjsCurve {
  name: string;
  q: bigint;
  r: bigint;
  /** Ends the worker, unless a prover is open or another call comes within five seconds. */
  terminate(): Promise<void>;
}

export const curves: {
  getCurveFromName(name: string, options?: unknown): Promise<SnarkjsCurve>;
  getCurveFromR(r: bigint | string, options?: unknown): Promise<SnarkjsCurve>;
  getCurveFromQ(q: bigint | string, options?: unknown): Promise<SnarkjsCurve>;
};

export const wtns: {
  calculate(
    input: CircuitSignals,
    wasm: Source,
    out: Destination,
    options?: CallOptions & WitnessOptions,
  ): Promise<void>;
  /** The same as `calculate`. */
  debug(
    input: CircuitSignals,
    wasm: Source,
    out: Destination,
    sym?: unknown,
    options?: unknown,
    logger?: Logger | null,
  ): Promise<void>;
  /** The logger hears which constraint is broken. */
  check(
    r1cs: Source,
    witness: Source,
    logger?: Logger | null,
    options?: CallOptions,
  ): Promise<boolean>;
  exportJson(witness: Source, options?: CallOptions): Promise<bigint[]>;
};

/** From wires to their coefficients. */
export type LinearCombination = Record<string, string>;

export interface R1CSJson {
  n8: number;
  prime: string;
  nVars: number;
  nOutputs: number;
  nPubInputs: number;
  nPrvInputs: number;
  nLabels: number;
  nConstraints: number;
  useCustomGates: boolean;
  /** A, B and C of each. */
  constraints: LinearCombination[][];
  /** Each wire's label. */
  map: number[];
  customGates: never[];
  customGatesUses: never[];
}

export interface R1CSInfoType extends Omit<R1CSJson, "prime"> {
  prime: bigint;
  curve: SnarkjsCurve;
}

export const r1cs: {
  info(r1cs: Source, logger?: Logger | null, options?: CallOptions): Promise<R1CSInfoType>;
  exportJson(r1cs: Source, logger?: Logger | null, options?: CallOptions): Promise<R1CSJson>;
  print(
    r1cs: Pick<R1CSJson, "constraints">,
    symbols: { varIdx2Name: string[] },
    logger?: Logger | null,
  ): void;
};

/** Mixed with the host's own generator. Without it, nothing is asked for. */
export type Entropy = string | Bytes | null;

/** Without `insecure`, a ceremony of nothing but beacons rejects the call. */
export type CeremonyVerifyOptions = Options & VerifyOptions;

/** A ceremony's first phase. A refusal rejects the call, where snarkjs may give false. */
export const powersOfTau: {
  /** Gives the hash of the first challenge. */
  newAccumulator(
    curve: string | { name: string },
    power: number | string,
    out: Destination,
    logger?: Logger | null,
    options?: Options,
  ): Promise<Uint8Array>;
  /** Gives the response hash, for its maker to publish. */
  contribute(
    old: Source,
    out: Destination,
    name?: string | null,
    entropy?: Entropy,
    logger?: Logger | null,
    options?: Options,
  ): Promise<Uint8Array>;
  beacon(
    old: Source,
    out: Destination,
    name: string | null | undefined,
    beaconHex: string,
    numIterationsExp: number | string,
    logger?: Logger | null,
    options?: Options,
  ): Promise<Uint8Array>;
  /** Gives the challenge's hash. */
  exportChallenge(
    ptau: Source,
    out: Destination,
    logger?: Logger | null,
    options?: Options,
  ): Promise<Uint8Array>;
  challengeContribute(
    curve: string | { name: string },
    challenge: Source,
    out: Destination,
    entropy?: Entropy,
    logger?: Logger | null,
    options?: Options,
  ): Promise<void>;
  /** Gives the hash of the next challenge. Without `importPoints`, only the records are written. */
  importResponse(
    old: Source,
    response: Source,
    out: Destination,
    name?: string | null,
    importPoints?: boolean,
    logger?: Logger | null,
    options?: Options,
  ): Promise<Uint8Array>;
  preparePhase2(
    old: Source,
    out: Destination,
    logger?: Logger | null,
    options?: Options,
  ): Promise<void>;
  convert(old: Source, out: Destination, logger?: Logger | null, options?: Options): Promise<void>;
  /** In Node, write each lower power to a path of `prefix`, two digits and ".ptau". */
  truncate(
    ptau: Source,
    prefix: string,
    logger?: Logger | null,
    options?: Options,
  ): Promise<boolean>;
  /** The logger hears each contribution, or what is wrong. */
  verify(ptau: Source, logger?: Logger | null, options?: CeremonyVerifyOptions): Promise<boolean>;
  /** The points, as coordinates like those of a key. */
  exportJson(ptau: Source, verbose?: unknown, options?: CallOptions): Promise<any>;
};

/** A ceremony's second phase. A refusal rejects the call, where snarkjs may give false or -1. */
export const zKey: {
  /** Gives the circuit's hash. The key is forgeable until it has had a contribution. */
  newZKey(
    r1cs: Source,
    ptau: Source,
    out: Destination,
    logger?: Logger | null,
    options?: CeremonyVerifyOptions,
  ): Promise<Uint8Array>;
  /** Gives the contribution hash, for its maker to publish. */
  contribute(
    old: Source,
    out: Destination,
    name?: string | null,
    entropy?: Entropy,
    logger?: Logger | null,
    options?: Options,
  ): Promise<Uint8Array>;
  beacon(
    old: Source,
    out: Destination,
    name: string | null | undefined,
    beaconHex: string,
    numIterationsExp: number | string,
    logger?: Logger | null,
    options?: Options,
  ): Promise<Uint8Array>;
  exportBellman(
    zkey: Source,
    out: Destination,
    logger?: Logger | null,
    options?: Options,
  ): Promise<void>;
  bellmanContribute(
    curve: string | { name: string },
    challenge: Source,
    out: Destination,
    entropy?: Entropy,
    logger?: Logger | null,
    options?: Options,
  ): Promise<Uint8Array>;
  importBellman(
    old: Source,
    response: Source,
    out: Destination,
    name?: string | null,
    logger?: Logger | null,
    options?: Options,
  ): Promise<boolean>;
  /** The logger hears each contribution, or what is wrong. */
  verifyFromR1cs(
    r1cs: Source,
    ptau: Source,
    zkey: Source,
    logger?: Logger | null,
    options?: CeremonyVerifyOptions,
  ): Promise<boolean>;
  verifyFromInit(
    initial: Source,
    ptau: Source,
    zkey: Source,
    logger?: Logger | null,
    options?: CeremonyVerifyOptions,
  ): Promise<boolean>;
  exportJson(zkey: Source, options?: CallOptions): Promise<any>;
  /** A key for which anyone can forge proofs rejects, as in `groth16.verify`. */
  exportVerificationKey(
    zkey: Source,
    logger?: Logger | null,
    options?: VerifyOptions,
  ): Promise<any>;
  /**
   * wezk's own contract, with the interface of snarkjs's. Any template but the package's rejects, and
   * so does a key that is forgeable or has had no ceremony.
   */
  exportSolidityVerifier(
    zkey: Source,
    templates?: { groth16?: string } | null,
    logger?: Logger | null,
    options?: VerifyOptions,
  ): Promise<string>;
};

/** Not provided: every call rejects. */
export const plonk: Record<
  "setup" | "prove" | "fullProve" | "verify" | "exportSolidityCallData" | "exportSolidityVerifier",
  (...args: unknown[]) => Promise<never>
>;
export const fflonk: typeof plonk;
/** No call gives these, but other packages' types import them. */
export type PlonkProof = never;
export type FflonkProof = never;

// ---- Arrays. Numbers are little-endian; a scalar has 32 bytes, and points are affine. ----

export interface MsmOptions extends Options {
  /** 1, the default, or 2. */
  group?: 1 | 2;
  /** The points' coordinates are in Montgomery form, as in a .zkey. The result's never are. */
  montgomery?: boolean;
  /** The caller vouches that the points have order r. If that is untrue, the sum may be wrong. */
  inSubgroup?: boolean;
}

/** The sum of each point times its scalar. */
export function msm(
  curve: Curve,
  points: Bytes,
  scalars: Bytes,
  options?: MsmOptions,
): Promise<NewBytes>;

export interface TransformOptions extends Options {
  inverse?: boolean;
  /** The elements in each of several consecutive rows. By default the array is one row. */
  length?: number;
}

export interface NttOptions extends TransformOptions {
  /** The domain is shift * root^j. By default the root is snarkjs's, and the shift 1. */
  root?: bigint;
  shift?: bigint;
}

/** From a polynomial's coefficients to its values, or back. */
export function ntt(curve: Curve, scalars: Bytes, options?: NttOptions): Promise<NewBytes>;

/**
 * The Fourier transform of samples that are each two floats: real, then imaginary. A row whose
 * result is too large or too small for floats rejects the call, with the code "format".
 */
export function fft(samples: Float32Array, options?: TransformOptions): Promise<NewFloats>;

export interface HemeraOptions extends Options {
  /** The bytes in a digest: 64, the default, or 32. */
  profile?: 64 | 32;
}

export interface HashOptions extends HemeraOptions {
  /** For a keyed hash: as long as a digest. */
  key?: Bytes;
  /** For deriving a key from the data. */
  context?: string;
}

export const hemera: {
  /** One digest, or `length` bytes of the endless output that starts with it. Runs on the CPU. */
  hash(data: Bytes, options?: HashOptions & { length?: number }): Promise<NewBytes>;
  /** A digest for every `pieceSize` bytes. The last piece may be shorter. */
  hashPieces(data: Bytes, pieceSize: number, options?: HashOptions): Promise<NewBytes>;
  /** The root of the tree over the data's 4096-byte chunks. */
  root(data: Source, options?: HemeraOptions): Promise<NewBytes>;
};

export type Basis = "kuro" | "binius";

/** An element has bits / 8 bytes, or one byte if it has fewer than 8 bits. */
export interface TowerField {
  basis: Basis;
  bits: 1 | 2 | 4 | 8 | 16 | 32 | 64 | 128;
}

/** Element by element. Zero's inverse is zero. */
export const tower: {
  add(field: TowerField, a: Bytes, b: Bytes, options?: Options): Promise<NewBytes>;
  mul(field: TowerField, a: Bytes, b: Bytes, options?: Options): Promise<NewBytes>;
  square(field: TowerField, a: Bytes, options?: Options): Promise<NewBytes>;
  invert(field: TowerField, a: Bytes, options?: Options): Promise<NewBytes>;
  pow(field: TowerField, a: Bytes, exponent: bigint, options?: Options): Promise<NewBytes>;
  convert(field: TowerField, a: Bytes, to: Basis, options?: Options): Promise<NewBytes>;
};

declare const all: {
  adapter: typeof adapter;
  bellman: typeof bellman;
  createProver: typeof createProver;
  curves: typeof curves;
  fflonk: typeof fflonk;
  fft: typeof fft;
  groth16: typeof groth16;
  hemera: typeof hemera;
  msm: typeof msm;
  ntt: typeof ntt;
  plonk: typeof plonk;
  powersOfTau: typeof powersOfTau;
  r1cs: typeof r1cs;
  shutdown: typeof shutdown;
  tower: typeof tower;
  WezkError: typeof WezkError;
  wtns: typeof wtns;
  zKey: typeof zKey;
};
export default all;
