// Where pupils' code runs: a worker inside a sandboxed frame. It can reach no network, no storage and nothing of
// this page, and it ends when the frame is removed. Whatever it says is only ever shown as text.

import { addressOf, download, get, inTime, LONGEST_START_S } from "./runtime.js";

const SILENCE_S = 10;
const FRAME = "python/sandbox.html";
const LONGEST_S = 60;
const MAX_MESSAGES = 500; // for one request

/** Why the sandbox has gone. */
export class Ended extends Error {
  /**
   * @param {"stopped" | "slow" | "crashed" | "unavailable"} why
   * @param {unknown} [cause]
   */
  constructor(why, cause = "") {
    super(String(cause).trim().split("\n").at(-1)?.slice(0, 200));
    this.why = why;
  }

  /** Time alone cannot tell an endless program from a slow one. */
  get result() {
    const verdict = { code: `lesson.own.ended.${this.why}`, values: { seconds: SILENCE_S, cause: this.message } };
    return { verdict, tone: this.why === "unavailable" ? "bad" : "unsure" };
  }
}

export class Sandbox {
  hasEnded = false;
  #frame = document.createElement("iframe");
  #channel = new MessageChannel();
  /** @type {Map<string, {hear: (reply: any) => void, reject: (error: Ended) => void}>} */
  #waiting = new Map();
  #asked = 0;
  #heard = 0;

  /** @param {(percent: number) => void} onDownload */
  constructor(onDownload) {
    this.ready = new Promise((hear, reject) => this.#waiting.set("ready", { hear, reject }));
    this.ready.catch(() => {}); // `ask` reports the failure
    this.#channel.port1.onmessage = ({ data }) => this.#receive(data);
    this.#start(onDownload).catch((error) => this.end(new Ended("unavailable", error)));
  }

  /**
   * @param {object} request
   * @param {(progress: any) => void} [onProgress]
   * @returns {Promise<any>}
   */
  async ask(request, onProgress) {
    await this.ready;
    if (this.hasEnded) throw new Ended("crashed");
    const source = String(++this.#asked);
    const giveUpIn = (/** @type {number} */ seconds) => setTimeout(() => this.end(new Ended("slow")), 1000 * seconds);
    let silence = giveUpIn(SILENCE_S);
    const longest = giveUpIn(LONGEST_S);
    try {
      return await new Promise((resolve, reject) => {
        const hear = (/** @type {any} */ reply) => {
          if ("result" in reply) return resolve(reply.result);
          clearTimeout(silence);
          silence = giveUpIn(SILENCE_S);
          onProgress?.(reply.progress);
        };
        this.#waiting.set(source, { hear, reject });
        this.#heard = 0;
        this.#channel.port1.postMessage({ source, text: JSON.stringify(request) });
      });
    } finally {
      this.#waiting.delete(source);
      for (const timer of [silence, longest]) clearTimeout(timer);
    }
  }

  end(reason = new Ended("stopped")) {
    this.hasEnded = true;
    this.#channel.port1.close();
    this.#frame.remove();
    for (const { reject } of this.#waiting.values()) reject(reason);
  }

  /** @param {(percent: number) => void} onDownload */
  async #start(onDownload) {
    // The frame's page is fetched first, since a frame does not report that its page is missing.
    const [blobs, worker] = await Promise.all([download(onDownload), get("python/worker.js"), get(FRAME)]);
    const script = await worker.text();
    // WebKit lets the sandbox read no blob. The buffers are transferred to it, so the page keeps no copy.
    const parts = Object.fromEntries(await Promise.all(Object.entries(blobs).map(async ([name, blob]) => [name, await blob.arrayBuffer()])));
    if (this.hasEnded) return;
    const loaded = new Promise((onload) => {
      document.body.append(Object.assign(this.#frame, { src: addressOf(FRAME), hidden: true, onload }));
    });
    await inTime(loaded, FRAME);
    this.#frame.contentWindow?.[0].postMessage({ script, name: "sandbox", parts }, "*", [this.#channel.port2, ...Object.values(parts)]);
    await inTime(this.ready, FRAME, LONGEST_START_S);
  }

  /** @param {any} data */
  #receive(data) {
    try {
      if (data.failure || ++this.#heard > MAX_MESSAGES) throw data.failure ?? "";
      if (data.isReady) this.#waiting.get("ready")?.hear(null);
      else this.#waiting.get(data.source)?.hear(JSON.parse(data.message));
    } catch (error) {
      this.end(new Ended(this.#asked ? "crashed" : "unavailable", error));
    }
  }
}
