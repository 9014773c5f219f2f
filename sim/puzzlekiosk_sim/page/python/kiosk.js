// The static site's kiosk, which runs in a worker. To a Link, a connection to it is just like a socket.

import { addressOf, download, inTime, LONGEST_START_S } from "./runtime.js";

/** @typedef {(notice: string, values?: Record<string, string | number>) => void} Tell */

/** @type {Map<string, WorkerSocket>} */
const sockets = new Map();
const { port1: port, port2: workersPort } = new MessageChannel();
let opened = 0;
const bells = { any: "", lesson: "" };

export const isInWorker = document.documentElement.dataset.kiosk === "worker";

/** @param {Tell} tell shows the progress, or the failure */
export async function startKiosk(tell) {
  const fail = (/** @type {unknown} */ cause) => tell("failed", { cause: String(cause).trim().split("\n").at(-1) ?? "" });
  try {
    tell("loading", { percent: 0 });
    const parts = await download((percent) => tell("loading", { percent }));
    tell("starting");
    const worker = new Worker(addressOf("python/worker.js"), { type: "module" });
    const answered = new Promise((resolve, reject) => {
      worker.onerror = ({ message }) => {
        reject(message ?? "python/worker.js");
        fail(message ?? "python/worker.js");
      };
      port.onmessage = ({ data: { source, message, failure } }) => {
        resolve(null);
        if (failure) fail(failure);
        else if (message) sockets.get(source)?.onmessage?.({ data: message });
        else sockets.get(source)?.onclose?.({});
      };
    });
    worker.postMessage({ name: "kiosk", parts }, [workersPort]);
    await inTime(answered, "python/worker.js", LONGEST_START_S);
  } catch (error) {
    fail(error);
  }
}

// A busy worker gets no messages, and plain hosts allow no shared memory. But the worker can see that a blob's
// address has been revoked, so revoking one serves as a bell.
function ring(/** @type {keyof typeof bells} */ name) {
  URL.revokeObjectURL(bells[name]);
  bells[name] = URL.createObjectURL(new Blob());
}

export class WorkerSocket {
  /** @type {((event: {data: string | ArrayBuffer}) => void) | null} */
  onmessage = null;
  /** @type {((event: object) => void) | null} */
  onclose = null;
  #source = `page-${++opened}`;

  constructor() {
    sockets.set(this.#source, this);
    this.#post("open", true);
  }

  /** @param {string} text */
  send(text) {
    const { type, ask } = JSON.parse(text);
    this.#post(text, type === "lesson" && ask !== "follow");
  }

  close() {
    sockets.delete(this.#source);
    this.#post("close", true);
  }

  /**
   * @param {string} text
   * @param {boolean} endsLongWork
   */
  #post(text, endsLongWork) {
    ring("any");
    if (endsLongWork) ring("lesson");
    port.postMessage({ source: this.#source, text, bells });
  }
}
