// examples/wasm against the native command: node wasm.test.mjs WASM COMMAND, in the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import { start } from "../examples/wasm/geolect.mjs";

const [wasm, command] = process.argv.slice(2);
const [posts, photos] = ["examples/data/posts.csv", "examples/data/photos.csv"];
const lines = (bytes) => bytes.toString().trim().split("\n");
const native = (args, input) =>
  execFileSync(command, args, { input, stdio: "pipe", maxBuffer: 1e8 });
const nativeRows = (args, model) =>
  lines(native([...args, "--format=jsonl"], model)).map((row) => JSON.parse(row));
const texts = nativeRows(["convert", posts]).map((row) => row.text);

/** Vector code rounds differently: by a metre in an answer, and by more in a model's training. */
const SAME_MODEL = { degrees: 1e-4, km: "radius_km", share: 0.02, strays: 0.005 };
/** So few posts calibrate the radius in jumps, and rounding can tip it over one. */
const SAME_POSTS = { degrees: 2e-3, km: "expected_error_km", share: 0.05, strays: 0.03 };

function assertLocatesAs(geolect, expected, asked, { degrees, km, share, strays }) {
  assert.ok(expected.some((row) => row.status === "ok"));
  const differing = asked.filter((text, index) => {
    const [row, known] = [geolect.locate(text), expected[index]];
    return !(
      row.status === known.status &&
      row.place === known.place &&
      Math.hypot(row.lat - known.lat, row.lon - known.lon) <= degrees &&
      Math.abs(row[km] - known[km]) <= share * known[km]
    );
  });
  assert.ok(differing.length <= strays * asked.length, differing.join("\n"));
}

test("the world locates as it does natively", async () => {
  const asked = [
    "No power in Hoboken since last night",
    "東京は雨です",
    "В Москве снег",
    "is it Friday",
  ];
  const expected = nativeRows(["locate", "world", ...asked.map((text) => `--text=${text}`)]);
  assertLocatesAs(await start(readFileSync(wasm)), expected, asked, SAME_MODEL);
});

test("places are the native ones, at offsets that slice the text", async () => {
  const geolect = await start(readFileSync(wasm));
  const text = "🛫 Flying from London to Tokyo";
  const found = geolect.places(text);
  const facts = (row) => [row.place, row.kind, row.country, row.state, row.geonames_id];
  assert.deepEqual(found.map(facts), nativeRows(["places", "world", `--text=${text}`]).map(facts));
  const names = found.map((row) => text.slice(row.start, row.end));
  assert.deepEqual(names, ["London", "Tokyo"]);
  assert.deepEqual(geolect.places(""), []);
});

test("a model from either side gives the native answers on both", async () => {
  const geolect = await start(readFileSync(wasm));
  const [own, other] = [geolect.train(readFileSync(posts)), native(["train", posts, "-o", "-"])];
  const expected = nativeRows(["locate", "-", posts], other);
  geolect.load(other);
  assertLocatesAs(geolect, expected, texts, SAME_MODEL);
  geolect.load(own);
  assertLocatesAs(geolect, nativeRows(["locate", "-", posts], own), texts, SAME_MODEL);
  assertLocatesAs(geolect, expected, texts, SAME_POSTS);
});

test("mining gives the native model, and its translations", async () => {
  const geolect = await start(readFileSync(wasm));
  const model = geolect.mine(readFileSync(photos));
  assert.ok(native(["mine", photos, "-o", "-"]).equals(model));
  geolect.load(model);
  for (const name of ["女王頭", "十分車站", "Москва", "동해고속도로", "東京タワー"]) {
    const [known] = nativeRows(["translate", "-", "--to=en", `--name=${name}`], model);
    assert.deepEqual(geolect.translate(name, "en"), known);
  }
});

test("a fault is an error with the library's message", async () => {
  const geolect = await start(readFileSync(wasm));
  assert.throws(() => geolect.load("a,b"), /not a geolect model/);
  assert.throws(() => geolect.train("text\nhello\n"), /no latitude/);
});
