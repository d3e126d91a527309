// Starts the site, or says that the browser is too old. It is written for any browser to read.

/** @param {HTMLScriptElement} script */
function startIfAble(script) {
  // An empty module but for one function type, which returns a vector: the kernels use SIMD.
  var vectors = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
  var start = document.createElement("script");
  var isAble =
    "WebAssembly" in window &&
    "DecompressionStream" in window &&
    "BroadcastChannel" in window &&
    WebAssembly.validate(new Uint8Array(vectors));
  start.type = "module";
  start.src = script.src.replace(/check\.js$/, "start.js");
  if (location.protocol === "file:") {
    document.body.textContent =
      "A browser cannot run this site from a file. Put its folder on " +
      "a web host, or run python -m http.server in it and go to http://localhost:8000.";
  } else if (isAble) document.head.appendChild(start);
  else document.documentElement.setAttribute("data-too-old", "");
}

startIfAble(/** @type {HTMLScriptElement} */ (document.currentScript));
