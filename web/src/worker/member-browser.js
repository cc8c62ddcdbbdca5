// The entry of a crew's member in a browser.
import { serveCrew } from "./member.js";

const receive = serveCrew((message, transfer) => self.postMessage(message, { transfer }));
self.onmessage = ({ data }) => receive(data);
self.onmessageerror = () => self.postMessage({ lost: true });
