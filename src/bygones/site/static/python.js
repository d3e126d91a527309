// Starts the engine that `bygones.site.engine` builds, in a module Web Worker or in Node.

/** @typedef {{file: string, size: number}} Download */

/** @type {any} */
const scope = globalThis;

/**
 * @param {string | URL} address that of the engine's `engine.json`
 * @param {(loaded: number, total: number) => void} [onProgress] in bytes
 * @returns {Promise<any>} Pyodide, in which `bygones` can be imported
 */
export async function startPython(address, onProgress = () => {}) {
  const folder = new URL(".", address);
  const source = folder.protocol === "file:" ? await fromDisk(folder) : fromHost(folder);
  const manifest = await (await source.get(String(address))).json();
  const total = [manifest.python, ...manifest.first].reduce((sum, one) => sum + one.size, 0);
  let loaded = 0;

  /** @param {Download} download */
  async function inflated({ file }) {
    const counter = new TransformStream({
      transform(chunk, next) {
        loaded += chunk.length;
        onProgress(loaded, total);
        next.enqueue(chunk);
      },
    });
    const { body } = await source.get(file);
    const stream = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  const [loader, runtime, program, ...bundles] = await Promise.all([
    import(new URL(manifest.loader.file, folder).href),
    import(new URL(manifest.runtime.file, folder).href),
    inflated(manifest.python).then((bytes) => WebAssembly.compile(bytes)),
    ...manifest.first.map(inflated),
  ]);
  const python = await withProgram(loader, runtime, program, {
    indexURL: source.address(""),
    stdLibURL: source.address(manifest.empty.file), // the standard library is in the bundles
    env: { PYTHONPATH: manifest.home, PYTHONOPTIMIZE: "2" }, // as the bytecode was made
    lockFileContents: manifest.lock,
    packageBaseUrl: source.address(""),
    /** @param {any} files */
    fsInit(files) {
      for (const bundle of bundles) unpack(bundle, files, manifest.home);
    },
  });

  /** Neither an import nor `open` can wait for a promise. @param {Download} download */
  function inflatedNow({ file }) {
    const packed = python.toPy(source.getNow(file));
    const content = zlib.decompress(packed, 31);
    const bytes = content.toJs();
    for (const proxy of [packed, content]) proxy.destroy();
    return bytes;
  }

  const zlib = python.pyimport("zlib");
  for (const [path, download] of Object.entries(manifest.alone))
    fillWhenOpened(python, `${manifest.home}/${path}`, download.length, () =>
      inflatedNow(download),
    );
  python
    .pyimport("bygones.site.browser.on_demand")
    .install(JSON.stringify(manifest.modules), (/** @type {string} */ name) =>
      unpack(inflatedNow(manifest.later[name]), python.FS, manifest.home),
    );
  python.pyimport("bygones.site.browser.catalogues").install().destroy();
  return python;
}

/**
 * Make a file that has its size at once, and its content only when it is needed.
 * @param {any} python
 * @param {string} path
 * @param {number} length
 * @param {() => Uint8Array} load
 */
function fillWhenOpened({ FS, ERRNO_CODES, _module }, path, length, load) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  const node = FS.create(path, 0o444);
  const usual = node.stream_ops;
  function open() {
    const lock = _module._PyGILState_Ensure(); // Python lets go of it to open a file
    try {
      Object.assign(node, { contents: load(), stream_ops: usual });
    } catch (error) {
      console.warn(error);
      throw new FS.ErrnoError(ERRNO_CODES.EIO); // any other error would be the end of Python
    } finally {
      _module._PyGILState_Release(lock);
    }
  }
  Object.assign(node, { usedBytes: length, stream_ops: { ...usual, open } });
}

/**
 * Pyodide would fetch its WebAssembly uncompressed, and fail on a host that does not know the type.
 * It leaves that to us if the global below exists, and we must then supply two of its imports.
 * @param {any} loader
 * @param {any} runtime
 * @param {WebAssembly.Module} program
 * @param {object} options
 */
function withProgram(loader, runtime, program, options) {
  scope.WasmOffsetConverter = null;
  const error = Symbol("error");
  return new Promise((resolve, reject) => {
    /** @param {any} imports @param {Function} done */
    function instantiateWasm(imports, done) {
      imports.env.Jsv_GetError_import = () => error;
      imports.env.JsvError_Check = (/** @type {unknown} */ value) => value === error;
      WebAssembly.instantiate(program, imports)
        .then((instance) => done(instance, program))
        .catch(reject);
      return {};
    }
    const createPyodideModule = (/** @type {object} */ settings) =>
      runtime.default(Object.assign(settings, { instantiateWasm }));
    loader.loadPyodide({ ...options, createPyodideModule }).then(resolve, reject);
  });
}

/**
 * See `bundles.py` for the format.
 * @param {Uint8Array} bundle
 * @param {any} files Emscripten's file system
 * @param {string} home
 */
function unpack(bundle, files, home) {
  let at = bundle.indexOf(10) + 1;
  let made = "";
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${home}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== made) files.mkdirTree(folder);
    made = folder;
    files.writeFile(path, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/** @param {URL} folder */
function fromHost(folder) {
  const address = (/** @type {string} */ file) => new URL(file, folder).href;
  const failure = (/** @type {string} */ file, /** @type {number} */ status) =>
    new Error(`${address(file)} could not be loaded: the host answered ${status}`);
  return {
    address,
    /** @param {string} file */
    async get(file) {
      // A name has a hash, so any copy will do. But the cache may remember a failure too.
      let response = await fetch(address(file), { cache: "force-cache" });
      if (!response.ok) response = await fetch(address(file), { cache: "reload" });
      if (!response.ok) throw failure(file, response.status);
      return response;
    },
    /** @param {string} file */
    getNow(file) {
      const request = new XMLHttpRequest();
      request.open("GET", address(file), false);
      request.responseType = "arraybuffer";
      request.send();
      if (request.status !== 200) throw failure(file, request.status);
      return new Uint8Array(request.response);
    },
  };
}

/** @param {URL} folder */
async function fromDisk(folder) {
  const [fs, urls] = await Promise.all(["node:fs", "node:url"].map((name) => import(name)));
  const address = (/** @type {string} */ file) => urls.fileURLToPath(new URL(file, folder));
  const getNow = (/** @type {string} */ file) => new Uint8Array(fs.readFileSync(address(file)));
  return { address, getNow, get: async (/** @type {string} */ file) => new Response(getNow(file)) };
}
