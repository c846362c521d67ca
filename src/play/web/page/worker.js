// Runs the engine's WebAssembly off the page's thread. The exports are in src/play/web/wasm.rs.

/** @type {any} */
let engine;

/** @param {MessageEvent<{module: WebAssembly.Module, body: string}>} message */
onmessage = ({ data: { module, body } }) => {
  engine ??= new WebAssembly.Instance(module, { host: { milliseconds: () => performance.now() } }).exports;
  const question = new TextEncoder().encode(body);
  // The memory may move during a call, so each view of it is made after the call.
  const room = engine.zeka_room(question.length) >>> 0;
  new Uint8Array(engine.memory.buffer, room, question.length).set(question);
  const length = engine.zeka_answer(crypto.getRandomValues(new Uint32Array(1))[0]);
  const start = engine.zeka_room(length) >>> 0;
  postMessage(new TextDecoder().decode(new Uint8Array(engine.memory.buffer, start, length)));
};
