// The workers among which the library shares a key on the CPU, as wezk_crew describes. They have no
// memory in common, so a page needs no cross-origin isolation.

/**
 * @import { Host } from "./queue.js"
 * @typedef {{postMessage: (message: unknown, transfer: ArrayBuffer[]) => void, terminate: () => unknown}} Link
 * @typedef {{code: WebAssembly.Module} | {request: Uint8Array} | {cancel: true}} ToMember
 * @typedef {{reply?: Uint8Array, fraction?: number, lost?: true}} FromMember
 */

/** What wezk_crew.receive returns, apart from a fraction. */
const REPLIED = 1,
  LOST = -1;

class Member {
  /** @type {Link | undefined} */
  #link;
  /** @type {Uint8Array[]} */
  replies = [];
  /** Of the request that it is working on. */
  fraction = 0;
  onNews = () => {};

  /**
   * @param {Host} host
   * @param {WebAssembly.Module} code
   */
  constructor(host, code) {
    try {
      this.#link = host.startMember(this.#hear, this.end);
      this.post({ code });
    } catch {
      this.end(); // Some browsers let no worker start another.
    }
  }

  get isLost() {
    return !this.#link;
  }

  /** @param {FromMember} message */
  #hear = ({ reply, fraction = 0, lost }) => {
    if (lost) return this.end();
    if (reply) this.replies.push(reply);
    this.fraction = fraction;
    this.onNews();
  };

  /**
   * @param {ToMember} message
   * @param {ArrayBuffer[]} transfer
   */
  post(message, transfer = []) {
    this.#link?.postMessage(message, transfer);
  }

  end = () => {
    this.#link?.terminate();
    this.#link = undefined;
    this.onNews();
  };
}

export class Crew {
  #host;
  #code;
  /** @type {Member[]} each starts with its first request */
  #members = [];

  /**
   * @param {Host} host
   * @param {WebAssembly.Module} code
   */
  constructor(host, code) {
    this.#host = host;
    this.#code = code;
  }

  /**
   * @param {number} index
   * @param {Uint8Array<ArrayBuffer>} request  is transferred
   */
  send(index, request) {
    this.#members[index] ??= new Member(this.#host, this.#code);
    this.#members[index].post({ request }, [request.buffer]);
  }

  /**
   * Wait for news of a member. Once the signal has aborted, all of them cut their work short.
   * @param {number} index
   * @param {AbortSignal} signal
   * @param {(reply: Uint8Array) => void} take
   */
  async receive(index, signal, take) {
    const member = this.#members[index];
    if (signal.aborted) for (const each of this.#members) each.post({ cancel: true });
    if (member.replies.length === 0 && !member.isLost)
      await new Promise((resume) => (member.onNews = () => resume(null)));
    const reply = member.replies.shift();
    if (!reply) return member.isLost ? LOST : member.fraction;
    take(reply);
    reply.fill(0);
    return REPLIED;
  }

  dismiss() {
    for (const member of this.#members.splice(0)) member.end();
  }
}
