// The entry of a crew's member in Node.
import { parentPort } from "node:worker_threads";
import { serveCrew } from "./member.js";

const receive = serveCrew((message, transfer) => parentPort?.postMessage(message, transfer));
parentPort?.on("message", receive);
