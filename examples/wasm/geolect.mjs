/**
 * Starts geolect from the bytes of geolect_wasm.wasm. Until `load` is given a model, it locates and
 * translates with the built-in one.
 *
 *     const geolect = await start(await readFile("geolect_wasm.wasm"));
 *     geolect.load(geolect.train(await readFile("posts.csv")));
 *     const { lat, lon } = geolect.locate("hot dog on the boardwalk");
 */
export async function start(wasm) {
  const { exports } = (await WebAssembly.instantiate(wasm)).instance;
  const decode = (bytes) => new TextDecoder().decode(bytes);

  // Memory may grow during any call, which detaches earlier views of it.
  function buffer(length) {
    const address = exports.buffer(length) >>> 0;
    return new Uint8Array(exports.memory.buffer, address, length);
  }

  function call(name, input) {
    const bytes =
      typeof input === "string" ? new TextEncoder().encode(input) : new Uint8Array(input);
    buffer(bytes.length).set(bytes);
    const hasWorked = exports[name]();
    const output = buffer(exports.buffer_len()).slice();
    if (!hasWorked) throw new Error(decode(output));
    return output;
  }

  return {
    train: (posts) => call("train", posts),
    mine: (photos) => call("mine", photos),
    load: (model) => void call("load", model),
    locate: (text) => JSON.parse(decode(call("locate", text))),
    translate: (name, to) => JSON.parse(decode(call("translate", `${to} ${name}`))),
  };
}
