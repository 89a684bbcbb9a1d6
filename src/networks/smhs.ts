// The joint extractor: it scores every span as a mention, keeps the likely ones, and scores their pairs.
import { z } from "zod";
import { add, addAll, div, log, matmul, mul, relu, softmax, sub } from "../tensor/arithmetic.ts";
import { equal, floor, greater, largest, maximum, minimum, oneHot, pick, range } from "../tensor/discrete.ts";
import { gatherRows } from "../tensor/gathering.ts";
import type { Layers } from "../tensor/Layers.ts";
import { concat, reshape, shiftedCopies, slice, transposeMatrices, unsqueeze } from "../tensor/shaping.ts";
import { dimMinimum, dimProduct, fixedSize, type Tensor } from "../tensor/Tensor.ts";
import { MASKED } from "../tensor/transformer.ts";
import type { Ontology } from "./Ontology.ts";
import {
  asObject,
  asSubject,
  CANDIDATE_FLOOR,
  type EncodedWindows,
  likelySpans,
  locateSpans,
  RARE,
  type SpanPlaces,
  validSpans,
  type WordInputs,
} from "./spans.ts";

export const SmhsConfig = z.strictObject({
  architecture: z.literal("smhs"),
  /** The widest span. */
  maxWords: z.int().positive().default(12),
  width: z.int().positive().default(256),
  /** The most spans of one window that are paired. */
  maxCandidates: z.int().positive().default(64),
});
export type SmhsConfig = z.infer<typeof SmhsConfig>;

const SPAN_HEADS = 4;
const CONTEXT_WIDTH = 64;
/** The attention score that a token loses for each token between it and a span. */
const DISTANCE_PENALTY = 1 / 8;
const GAP_BUCKETS = 16;
const SENTENCE_REACH = 3;

/** Whether a weight belongs to one of the layers that take the encoder's states. */
export const readsEncoder = (weightName: string) =>
  /^(span\.(first|last|inside|whole)|context\.(key|value))\./.test(weightName);

export interface SmhsScores {
  /** [batch, span]: 1 for each span that may be a mention. */
  valid: Tensor;
  /** [batch, span, type] */
  typeLogits: Tensor;
  /** [batch, m]: the numbers of the spans that may be mentions, best first. */
  mentions: Tensor;
  /** [batch, k]: the first k of them, which were paired. `present` is 0 where one only pads the batch. */
  candidates: Tensor;
  present: Tensor;
  /** [batch, subject k, object k, relation + 1]. The last column is coreference. */
  pairLogits: Tensor;
}

/** GELU of the summed projections of a span's first token, last token, mean and [CLS], and of its width. */
function spanVectors(
  layers: Layers,
  { maxWords, width }: SmhsConfig,
  tokens: Tensor,
  words: WordInputs,
): Tensor {
  const [batch, count] = [words.reach.shape[0]!, words.reach.shape[1]!];
  // Projecting words first leaves each span a few additions.
  const heads = gatherRows(tokens, words.firstToken); // [batch, word, encoder]
  const first = add(
    layers.linear("span.first", heads, width),
    layers.linear("span.whole", slice(tokens, 1, 0, 1), width),
  );
  const last = shiftedCopies(
    layers.linear("span.last", gatherRows(tokens, words.lastToken), width),
    maxWords,
  );
  const inside = shiftedCopies(layers.linear("span.inside", heads, width), maxWords); // [batch, k, word, width]
  const lengths = unsqueeze(add(range(maxWords), 1), -1);
  const runningMean = div(greater(lengths, range(maxWords)), lengths); // [k, k]
  const mean = reshape(
    matmul(runningMean, reshape(inside, [batch, maxWords, dimProduct(count, width)])),
    inside.shape,
  );
  const widths = layers.parameter("span.widths", [maxWords, 1, width], { deviation: 0.02 });
  const spans = layers.gelu(addAll(last, mean, unsqueeze(first, 1), widths));
  return reshape(spans, [batch, dimProduct(maxWords, count), width]);
}

/** [batch, k, k, feature]: how far apart two spans are, and whether they read alike. */
function pairGeometry({ firstWord, lastWord }: SpanPlaces, words: WordInputs): Tensor {
  const after = sub(asObject(firstWord), asSubject(lastWord));
  const before = sub(asSubject(firstWord), asObject(lastWord));
  const gap = relu(maximum(after, before)); // 0 where they overlap
  const bucket = minimum(floor(mul(log(add(gap, 1.01)), 2 / Math.LN2)), GAP_BUCKETS - 1);
  const sentence = pick(words.sentence, firstWord);
  const sentencesApart = maximum(
    minimum(sub(asObject(sentence), asSubject(sentence)), SENTENCE_REACH),
    -SENTENCE_REACH,
  );
  const same = (x: Tensor) => unsqueeze(equal(asSubject(x), asObject(x)), -1);
  const sameStart = same(pick(words.spelling, firstWord));
  const sameEnd = same(pick(words.spelling, lastWord));
  const sameWords = mul(mul(sameStart, sameEnd), same(sub(lastWord, firstWord)));
  return concat(
    [
      oneHot(add(bucket, mul(greater(before, 0), GAP_BUCKETS)), 2 * GAP_BUCKETS),
      oneHot(add(sentencesApart, SENTENCE_REACH), 2 * SENTENCE_REACH + 1),
      sameStart,
      sameEnd,
      sameWords,
    ],
    -1,
  );
}

/**
 * [batch, k, k, context]: the tokens that both spans attend to. The two distance penalties add up to a
 * constant between the spans and grow outside them, so attention starts on the words in between.
 */
function sharedContext(
  layers: Layers,
  spans: Tensor,
  places: SpanPlaces,
  tokens: Tensor,
  present: Tensor,
): Tensor {
  const [batch, count, length] = [spans.shape[0]!, spans.shape[1]!, tokens.shape[1]!];
  const keys = transposeMatrices(layers.linear("context.key", tokens, CONTEXT_WIDTH));
  const position = range(length);
  const distance = add(
    relu(sub(unsqueeze(places.firstToken, -1), position)),
    relu(sub(position, unsqueeze(places.lastToken, -1))),
  );
  const prior = add(mul(distance, -DISTANCE_PENALTY), unsqueeze(mul(sub(1, present), MASKED), 1));
  const scores = (name: string) =>
    add(mul(matmul(layers.linear(name, spans, CONTEXT_WIDTH), keys), CONTEXT_WIDTH ** -0.5), prior); // [batch, k, token]
  const weights = softmax(add(asSubject(scores("context.subject")), asObject(scores("context.object"))));
  const values = layers.linear("context.value", tokens, CONTEXT_WIDTH);
  const context = matmul(reshape(weights, [batch, dimProduct(count, count), length]), values);
  return reshape(context, [batch, count, count, CONTEXT_WIDTH]);
}

/** GELU(U a + V b + (P a ⊙ Q b) / 4 + W features) → [batch, k, k, width] */
function pairVectors(layers: Layers, spans: Tensor, features: Tensor): Tensor {
  const project = (name: string, x = spans) => layers.linear(`pair.${name}`, x, fixedSize(spans, -1));
  const product = mul(asSubject(mul(project("subjectFactor"), 1 / 4)), asObject(project("objectFactor")));
  return layers.gelu(
    addAll(
      product,
      asSubject(project("subject")),
      asObject(project("object")),
      project("features", features),
    ),
  );
}

/** `forced` [batch, span] marks spans to pair whatever they score: the gold ones, while training. */
export function smhs(
  layers: Layers,
  config: SmhsConfig,
  ontology: Ontology,
  { tokens, present: tokenPresent, words }: EncodedWindows,
  forced?: Tensor,
): SmhsScores {
  const valid = validSpans(words, config.maxWords);
  const spans = spanVectors(layers, config, tokens, words); // [batch, span, width]
  const typeLogits = layers.linear("span.types", spans, ontology.types.length, RARE);

  const best = add(reshape(largest(typeLogits, -1), valid.shape), mul(sub(1, valid), MASKED));
  const { values, indices: mentions } = likelySpans(forced ? sub(best, mul(forced, MASKED)) : best);
  const paired = dimMinimum(mentions.shape[1]!, config.maxCandidates);
  const candidates = slice(mentions, 1, 0, paired);
  const present = greater(slice(values, 1, 0, paired), CANDIDATE_FLOOR);

  const chosen = layers.dropout(gatherRows(spans, candidates)); // [batch, k, width]
  const attended = layers.linear(
    "candidate.output",
    layers.selfAttention("candidate.attention", chosen, SPAN_HEADS, present),
    config.width,
  );
  const informed = layers.addAndNormalise("candidate.norm", layers.dropout(attended), chosen, 1e-5);

  const places = locateSpans(candidates, present, words);
  const features = concat(
    [sharedContext(layers, informed, places, tokens, tokenPresent), pairGeometry(places, words)],
    -1,
  );
  const pairs = pairVectors(layers, informed, features);
  const pairLogits = layers.linear("pair.relations", pairs, ontology.relations.length + 1, RARE);
  return { valid, typeLogits, mentions, candidates, present, pairLogits };
}
