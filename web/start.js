// Downloads the arcade with a progress bar, starts it, and does for it what only a page can.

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

/** Has the arcade keep its match at once. A hidden page gets no more frames, and winit gives the
 * program one only when the page goes into the browser's cache. */
function keepEverything() {
  for (const kind of ["pagehide", "pageshow"]) {
    dispatchEvent(new PageTransitionEvent(kind, { persisted: true }));
  }
}

/** winit would swallow every key, and with them the browser's own shortcuts. */
function leaveShortcutsAlone() {
  const ours = ["F2", "F10", "F11"];
  /** @param {KeyboardEvent} event */
  const release = (event) => {
    const isChord = event.ctrlKey || event.altKey || event.metaKey;
    if (isChord || (/^F\d+$/.test(event.key) && !ours.includes(event.key))) {
      event.preventDefault = () => {};
    }
  };
  addEventListener("keydown", release, { capture: true });
  addEventListener("keyup", release, { capture: true });
}

/** Leaves what each key types where the arcade looks for it. Only some browsers say. */
async function noteLayout() {
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  document.body.dataset.layout = JSON.stringify([...(layout ?? [])]);
}

/** Hands Enter and Esc from the field for a phone's keyboard to the arcade, and the keys after them. */
function passOnTyping() {
  const typing = element("#typing");
  typing.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" || key === "Escape") {
      element("canvas").focus();
      for (const kind of ["keydown", "keyup"]) {
        element("canvas").dispatchEvent(new KeyboardEvent(kind, { key, code: key }));
      }
    }
  });
}

/** @param {string} selector */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** Says why the arcade cannot go on.
 * @param {string} words */
function giveUp(words) {
  element("#words").textContent = words;
  element("#message button").textContent = "Reload";
  element("#message button").onclick = () => location.reload();
  element("#message").hidden = false;
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return giveUp(
      "The arcade needs WebGL 2, which this browser does not offer. Turn on hardware acceleration in its settings, or try another browser.",
    );
  }
  resumeSoundOnInput();
  leaveShortcutsAlone();
  passOnTyping();
  await noteLayout();
  addEventListener("focus", noteLayout);
  document.addEventListener("visibilitychange", () => document.hidden && keepEverything());
  addEventListener("pagehide", (event) => event.persisted || keepEverything());
  const lose = () => {
    giveUp("The browser has taken its graphics away. Your match is saved: reload the page, and go on.");
    keepEverything();
  };
  addEventListener("webglcontextlost", (event) => event.target === element("canvas") && lose(), { capture: true });
  element("#message button").onclick = () => {
    element("#message").hidden = true;
    element("canvas").focus();
  };
  // A file dialog that closes would leave nothing with the keys.
  const refocus = () => document.activeElement === document.body && element("canvas")?.focus();
  new MutationObserver(refocus).observe(document.body, { childList: true });
  const bindings = await import(new URL("arcade.js", import.meta.url).href);
  await bindings.default({ module_or_path: download(/** @type {HTMLProgressElement} */ (element("progress"))) });
}

await start().catch((cause) => giveUp(`The arcade could not start: ${cause}`));
element("#loading").remove();
