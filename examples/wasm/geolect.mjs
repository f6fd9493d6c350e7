/**
 * Starts geolect from the bytes of geolect_wasm.wasm. Until `load` is given a model, it answers with
 * the built-in one.
 *
 *     const geolect = await start(await readFile("geolect_wasm.wasm"));
 *     const [london, tokyo] = geolect.places("Flying from London to Tokyo");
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

  // The library counts characters, and `text.slice(start, end)` needs units of UTF-16.
  function places(text) {
    const units = [0];
    for (const character of text) units.push(units.at(-1) + character.length);
    const lines = decode(call("places", text)).split("\n").slice(0, -1);
    const rows = lines.map((line) => JSON.parse(line));
    return rows.map((row) => ({ ...row, start: units[row.start], end: units[row.end] }));
  }

  return {
    train: (posts) => call("train", posts),
    mine: (photos) => call("mine", photos),
    load: (model) => void call("load", model),
    locate: (text) => JSON.parse(decode(call("locate", text))),
    places,
    translate: (name, to) => JSON.parse(decode(call("translate", `${to} ${name}`))),
  };
}
