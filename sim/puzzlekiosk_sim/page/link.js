// The connection to the kiosk. While it is wanted, it comes back by itself.

import { isInWorker, WorkerSocket } from "./python/kiosk.js";
import { catalogues } from "./texts.js";
import { token } from "./token.js";
import { errorReply } from "./wording.js";

const RETRY_MS = [250, 500, 1000, 2000];
const SILENCE_MS = 15_000; // the kiosk speaks at least every 5 s, so silence means that the way to it is cut
const TRY_AGAIN_LATER = 1013;

export class Link {
  isOpen = false;
  canControl = false;
  status = null;
  #socket = null;
  #handlers = new Map();
  #awaitingReply = [];
  #failures = 0;
  #timer;

  // Types: "open", "close", "frame", "status", "lamps", "sound", "sent", "reply", "line" (one that is no reply),
  // and any other that the kiosk sends.
  on(type, handler) {
    this.#handlers.set(type, [...(this.#handlers.get(type) ?? []), handler]);
  }

  open() {
    this.close();
    const address = `ws://${location.host}/socket?token=${encodeURIComponent(token())}`;
    this.#socket = isInWorker ? new WorkerSocket() : new WebSocket(address);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = ({ code }) => this.#retry(code === TRY_AGAIN_LATER ? "full" : "lost");
    this.#expectNews();
  }

  close(reason = "left") {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.isOpen = this.canControl = false;
    for (const resolve of this.#awaitingReply.splice(0)) resolve(errorReply(catalogues.en, "page.lost"));
    this.#emit("close", reason);
  }

  send(body) {
    if (!this.canControl) return;
    this.#socket.send(JSON.stringify(body));
    this.#emit("sent", body);
  }

  // Resolves with the reply: its `text`, and a refusal's `message`.
  // Replies come in the order of their lines; empty lines and comments get none.
  async sendLine(line) {
    const text = line.trim();
    if (/^[\s\p{Cf}]*(#|$)/u.test(text.normalize("NFKC"))) return { text: "" };
    if (!this.canControl) return errorReply(catalogues.en, "page.noControl");
    this.send({ type: "line", text });
    const reply = await new Promise((resolve) => this.#awaitingReply.push(resolve));
    this.#emit("reply", { ...reply, line: text });
    return reply;
  }

  #receive(data) {
    this.#expectNews();
    if (data instanceof ArrayBuffer) {
      const header = new DataView(data);
      this.#emit("frame", { width: header.getUint16(0), height: header.getUint16(2), rgb: new Uint8Array(data, 4) });
      return;
    }
    const body = JSON.parse(data);
    if (body.type === "open") {
      this.isOpen = true;
      this.canControl = body.control;
      this.#failures = 0;
    } else if (body.type === "status") {
      this.status = body.status;
    } else if (body.type === "line" && /^(ok|error)\b/.test(body.text)) {
      this.#awaitingReply.shift()?.(body);
      return;
    }
    this.#emit(body.type, body);
  }

  #expectNews() {
    clearTimeout(this.#timer);
    if (!isInWorker) this.#timer = setTimeout(() => this.#retry("lost"), SILENCE_MS);
  }

  #retry(reason) {
    this.close(reason);
    // Each start opens a new tab at the same address, and the forgotten ones must not take up its places.
    const comeBack = () => (document.hidden ? (this.#timer = setTimeout(comeBack, RETRY_MS[0])) : this.open());
    this.#timer = setTimeout(comeBack, RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
  }

  #emit(type, detail) {
    for (const handler of this.#handlers.get(type) ?? []) handler(detail);
  }
}
