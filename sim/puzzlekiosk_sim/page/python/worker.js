// Runs one of the programs of puzzlekiosk.runtime.in_browser under Pyodide.
// In the sandbox it has no address and no network, so it imports no file, and is handed all that it needs.

const MAX_MEMORY_BYTES = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
const ARCHIVES = ["own", "libraries"];

/** @typedef {{receive(source: string, text: string): void, work(): number | undefined}} Program */

addEventListener(
  "message",
  ({ data: { name, parts }, ports: [port] }) => {
    const fail = (/** @type {unknown} */ error) => port.postMessage({ failure: String(error) });
    start(name, parts, port, fail).catch(fail);
  },
  { once: true },
);

/**
 * @param {string} name
 * @param {Record<string, Blob | ArrayBuffer>} parts
 * @param {MessagePort} port
 * @param {(error: unknown) => void} fail
 */
async function start(name, parts, port, fail) {
  const { python, lzwEncode, stages } = await load(parts);
  /** @type {Record<string, string>} */
  let bells = {};
  let timer = 0;
  const host = {
    post(/** @type {string} */ source, /** @type {any} */ message) {
      port.postMessage({ source, message: message?.toJs?.().buffer ?? message });
    },
    rang: (/** @type {string} */ bell) => !exists(bells[bell]),
    compress(/** @type {any} */ places, /** @type {number} */ bits) {
      const bytes = places.toJs();
      return lzwEncode(bytes.length, 1, bytes, bits);
    },
  };
  /** @type {Program} */
  const program = python.pyimport(`puzzlekiosk.runtime.in_browser.${name}`).Program(host, ...(name === "kiosk" ? [stages] : []));

  /** @param {() => void} first */
  function work(first = () => {}) {
    try {
      first();
      const waitMs = program.work();
      clearTimeout(timer);
      if (waitMs !== undefined) timer = setTimeout(work, waitMs);
    } catch (error) {
      fail(error);
    }
  }

  port.onmessage = ({ data }) => {
    bells = data.bells;
    work(() => program.receive(data.source, data.text));
  };
  port.postMessage({ isReady: true });
}

/** @param {Record<string, Blob | ArrayBuffer>} parts */
async function load(parts) {
  // The parts are unzipped here, since Pyodide would wait for ever on a damaged archive.
  async function unzipped(/** @type {string} */ part) {
    const stream = new Response(parts[part]).body?.pipeThrough(new DecompressionStream("gzip"));
    delete parts[part];
    const bytes = await new Response(stream).arrayBuffer().catch(() => Promise.reject(new Error(`${part}.bin: gzip`)));
    return new Uint8Array(bytes);
  }
  // In the sandbox WebKit imports from no blob, and outside it the site's policy allows no data: address.
  async function imported(/** @type {string} */ part) {
    const text = new TextDecoder().decode(await unzipped(part));
    const type = "text/javascript";
    return import(origin === "null" ? `data:${type},${encodeURIComponent(text)}` : URL.createObjectURL(new Blob([text], { type })));
  }
  if (navigator.userAgent.includes("AppleWebKit/605")) refuseCollectingModules();
  const [loader, glue, { lzwEncode }] = await Promise.all(["loader", "glue", "gif"].map(imported));
  const wanted = new Map([["wasm", await unzipped("machine")], ["zip", await unzipped("stdlib")]]);

  limitMemory();
  // WebKit gives caches even to a worker with no origin, and to any worker that this one starts, so both are removed.
  for (let holder = self; holder; holder = Object.getPrototypeOf(holder)) {
    for (const name of ["caches", "Worker"]) Reflect.deleteProperty(holder, name);
  }
  // Pyodide insists on fetching its WebAssembly and its standard library, so `fetch` hands them over.
  globalThis.fetch = async (address) => {
    const kind = String(address).split(".").at(-1) ?? "";
    const response = new Response(wanted.get(kind), { headers: { "Content-Type": `application/${kind}` } });
    wanted.delete(kind);
    return response;
  };
  const [python, stages, ...archives] = await Promise.all([
    loader.loadPyodide({
      indexURL: "file:///",
      createPyodideModule: glue.default,
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    }),
    parts.stages && unzipped("stages"),
    ...ARCHIVES.map(unzipped),
  ]);
  const paths = ARCHIVES.map((name) => `/lib/${name}.zip`);
  for (const path of paths) python.FS.writeFile(path, archives.shift(), { canOwn: true });
  python.pyimport("sys").path.extend(paths);
  python.pyimport("puzzlekiosk.runtime.in_browser.archives").install(...paths);
  return { python, lzwEncode, stages };
}

// Two small modules of Pyodide's use WebAssembly's garbage collection, which can crash iPadOS 18 (WebKit's bug 293113).
// Pyodide does without them if they do not compile. This is for all of WebKit, since a worker cannot tell an iPad from a Mac.
function refuseCollectingModules() {
  function allowed(/** @type {any} */ bytes) {
    const text = bytes.byteLength < 4096 ? new TextDecoder().decode(bytes) : "";
    if (/trampoline_call|JsvError_Check/.test(text)) throw new WebAssembly.CompileError();
    return bytes;
  }
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(allowed(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(allowed(bytes)) });
}

// Past the limit Python raises MemoryError, long before a small computer runs out.
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MAX_MEMORY_BYTES) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
}

/** @param {string} address */
function exists(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}
