// Downloads the arcade with a progress bar, and starts it.

/** A browser keeps sound suspended until the page resumes it after a key or a touch. */
function resumeSoundOnInput() {
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      for (const kind of ["keydown", "pointerup"]) {
        addEventListener(kind, () => this.resume(), { capture: true });
      }
    }
  };
}

/**
 * @param {HTMLProgressElement} bar
 * @returns {Promise<Response>} The module, which moves the bar as it is read.
 */
async function download(bar) {
  const response = await fetch("arcade_bg.wasm");
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status}`);
  }
  const counter = new TransformStream({
    transform(chunk, out) {
      bar.value += chunk.length;
      out.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(counter), { headers });
}

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const loading = /** @type {HTMLElement} */ (bar.parentElement);
try {
  resumeSoundOnInput();
  const bindings = await import(new URL("arcade.js", import.meta.url).href);
  await bindings.default({ module_or_path: download(bar) });
  loading.remove();
} catch (cause) {
  loading.textContent = `The arcade could not start: ${cause}`;
}
