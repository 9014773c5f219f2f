// Downloads Python for the browser, once for all the workers of this page.

/** @typedef {{parts: Record<string, [path: string, bytes: number]>, editor: string}} Contents */

const SILENCE_S = 30;
export const LONGEST_START_S = 120; // Pyodide reports some failures only in the console, so a start needs a time limit

/** @type {Promise<Contents | null> | undefined} */
let contents;
/** @type {Promise<Record<string, Blob>> | undefined} */
let parts;
let arrivals = 0; // counts the pieces of all downloads, to tell a slow network from a silent one

/** @param {string} path from the top of the site, which may be in a subfolder */
export const addressOf = (path) => new URL(`../${path}`, import.meta.url).href;

/**
 * Rejects if nothing at all arrives for that many seconds, since a browser may wait for ever on a silent network.
 * @template T
 * @param {Promise<T>} promise
 * @param {string} name of what is awaited
 * @returns {Promise<T>}
 */
export function inTime(promise, name, seconds = SILENCE_S) {
  return new Promise((resolve, reject) => {
    let before = arrivals;
    const timer = setInterval(() => {
      if (arrivals === before) {
        clearInterval(timer);
        reject(new Error(`${name}: > ${seconds} s`));
      }
      before = arrivals;
    }, 1000 * seconds);
    promise.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

/**
 * Uses XMLHttpRequest, since `fetch` can count progress only by passing every piece through the page's memory.
 * @param {string} path
 * @param {{isFresh?: boolean, onBytes?: (count: number) => void}} [options]
 * @returns {Promise<Blob>}
 */
export function get(path, { isFresh, onBytes } = {}) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "blob" });
  let counted = 0;
  request.onprogress = ({ loaded }) => {
    arrivals++;
    onBytes?.(loaded - counted);
    counted = loaded;
  };
  const answer = new Promise((resolve, reject) => {
    request.onloadend = () => (request.status === 200 ? resolve(request.response) : reject(new Error(`${path}: ${request.status}`)));
  });
  request.open("GET", addressOf(path));
  if (isFresh) request.setRequestHeader("Cache-Control", "no-cache");
  request.send();
  return inTime(answer, path).finally(() => request.abort());
}

/** Null in a simulator whose runtime has not been fetched. After a failure, the next caller tries again. */
export function runtimeContents() {
  contents ??= get("runtime/contents.json", { isFresh: true }).then(async (file) => JSON.parse(await file.text()));
  contents.catch(() => {
    contents = undefined;
  });
  return contents;
}

/** @param {(percent: number) => void} onProgress is called only for the caller that starts the download */
export function download(onProgress) {
  parts ??= downloadParts(onProgress);
  parts.catch(() => {
    parts = undefined;
  });
  return parts;
}

/** @param {(percent: number) => void} onProgress */
async function downloadParts(onProgress) {
  const wanted = Object.entries((await runtimeContents())?.parts ?? {});
  const total = wanted.reduce((sum, [, [, bytes]]) => sum + bytes, 0);
  let arrived = 0;
  let hasFailed = false;
  const onBytes = (/** @type {number} */ count) => {
    arrived += count;
    if (!hasFailed) onProgress(Math.floor((100 * arrived) / total));
  };
  const each = wanted.map(async ([name, [path, bytes]]) => {
    // A school's filter may answer with a page of its own, which the browser may then keep.
    let file = await get(path, { onBytes });
    if (file.size !== bytes) file = await get(path, { isFresh: true });
    if (file.size !== bytes) throw new Error(`${path}: ${file.size} ≠ ${bytes} B`);
    return [name, file];
  });
  try {
    return Object.fromEntries(await Promise.all(each));
  } catch (error) {
    hasFailed = true; // the other parts are still arriving
    throw error;
  }
}
