// Times Transformers.js on an int8 encoder alone: each token once, already tokenised, in sorted batches, on all cores.
// Reads {"encoder", "texts"} on standard input, and prints the tokens a second of its best batch size.
import { availableParallelism } from "node:os";
import { json } from "node:stream/consumers";
import { AutoModel, AutoTokenizer, env, Tensor } from "@huggingface/transformers";

const WINDOW = 256;
const BATCH_SIZES = [1, 4, 16];

const { encoder, texts } = await json(process.stdin);
const tokenizer = await AutoTokenizer.from_pretrained(encoder);
const model = await AutoModel.from_pretrained(encoder, {
  dtype: "q8",
  session_options: { intraOpNumThreads: availableParallelism() },
});
const [opening, closing] = tokenizer.encode("");

const cut = (list, size) =>
  Array.from({ length: Math.ceil(list.length / size) }, (_, index) =>
    list.slice(index * size, (index + 1) * size),
  );

function pad(batch) {
  const length = batch[0].length + 2;
  const ids = batch.flatMap((own) => [opening, ...own, closing, ...Array(length - own.length - 2).fill(0)]);
  const tensor = (values) => new Tensor("int64", BigInt64Array.from(values, BigInt), [batch.length, length]);
  return { input_ids: tensor(ids), attention_mask: tensor(ids.map((id) => id > 0)) };
}

async function rate(windows, size) {
  const batches = cut(windows, size).map(pad);
  await model(batches[0]);
  const start = performance.now();
  for (const batch of batches) await model(batch);
  return (1000 * windows.flat().length) / (performance.now() - start);
}

const windows = texts
  .flatMap((text) => cut(tokenizer.encode(text, { add_special_tokens: false }), WINDOW))
  .sort((a, b) => b.length - a.length);
const trials = [];
for (const size of BATCH_SIZES) trials.push(await rate(windows.slice(0, 64), size));
const best = BATCH_SIZES[trials.indexOf(Math.max(...trials))];
console.log(
  JSON.stringify({ [`Transformers.js ${env.version}, the encoder alone`]: await rate(windows, best) }),
);
