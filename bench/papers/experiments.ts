import type { NetworkConfig } from "../../src/networks/Model.ts";
import { FEATURES, LOSSES, type PcnnConfig } from "../../src/networks/pcnn.ts";
import { ABLATIONS } from "../../src/networks/smhsPaper.ts";
import type { FitSettings } from "../../src/training/fit.ts";
import { DEFAULT_ENCODER } from "../../src/training/startingModel.ts";
import type { DATA_SETS } from "./dataSets.ts";

export interface Experiment {
  name: string;
  /** The section of docs/papers.md that shows it. */
  table: "benchmarks" | "smhs-paper" | "ablations" | "pcnn";
  data: keyof typeof DATA_SETS;
  encoder: string;
  network: Partial<NetworkConfig>;
  settings: Partial<FitSettings>;
  /** Start with the span and pair layers of the model that this experiment trains. */
  headsOf?: Experiment;
  /** Train on this many of the training documents, and not on all. */
  documents?: number;
  /** Train on the dev data too, and keep the last epoch. The threshold is the one that the dev data gave before. */
  withDev?: { threshold?: number };
  /** The F1 that the paper gives. */
  paper?: number;
}

const benchmark = (
  name: string,
  data: Experiment["data"],
  network: Experiment["network"],
  settings: Experiment["settings"],
  paper?: number,
): Experiment => ({
  name,
  table: "benchmarks",
  data,
  encoder: DEFAULT_ENCODER,
  network,
  settings,
  paper,
});

const semeval2010 = benchmark(
  "semeval2010",
  "semeval2010",
  { architecture: "pcnn" },
  { epochs: 5, batchTokens: 1024 },
  89.95,
);
const semeval2018 = benchmark(
  "semeval2018",
  "semeval2018",
  { architecture: "pcnn", labelledPairsOnly: true, orderedPairs: true },
  { epochs: 2, batchTokens: 1024 },
  99.52,
);
const webnlg = benchmark(
  "webnlg",
  "webnlg",
  { architecture: "smhs" },
  { epochs: 16, batchTokens: 768, headLearningRate: 2e-3 },
);
const conll04 = benchmark(
  "conll04",
  "conll04",
  { architecture: "smhs", maxWords: 8 },
  { epochs: 16, batchTokens: 512 },
);
const conll04Paper = benchmark(
  "conll04-paper",
  "conll04",
  { architecture: "smhs-paper", width: 128 },
  { epochs: 16, batchTokens: 256 },
);
const nyt = (["nyt", "nyt-star"] as const).flatMap((data) => [
  benchmark(data, data, { architecture: "smhs", maxWords: 6 }, { epochs: 4, batchTokens: 768 }, 89.1),
  benchmark(
    `${data}-paper`,
    data,
    { architecture: "smhs-paper", width: 128 },
    { epochs: 2, batchTokens: 256 },
    89.1,
  ),
]);

const onEncoder = (
  experiment: Experiment,
  size: "base" | "large",
  settings: Experiment["settings"],
): Experiment => ({
  ...experiment,
  name: `${experiment.name}-${size}`,
  encoder: `FacebookAI/roberta-${size}`,
  settings: { ...experiment.settings, adapterRank: 32, ...settings },
});

const semeval2010Large = onEncoder(semeval2010, "large", {
  epochs: 3,
  batchTokens: 768,
  learningRate: 4e-4,
  headLearningRate: 3e-4,
});

const lasting = (experiment: Experiment, epochs: number): Experiment => ({
  ...experiment,
  settings: { ...experiment.settings, epochs },
});

const withDev = (experiment: Experiment, threshold?: number): Experiment => ({
  ...experiment,
  name: `${experiment.name}-with-dev`,
  withDev: { threshold },
});

const variant = (
  base: Experiment,
  table: Experiment["table"],
  suffix: string,
  network: Experiment["network"],
  paper?: number,
): Experiment => ({
  ...base,
  name: `${base.name}-${suffix}`,
  table,
  network: { ...base.network, ...network } as Experiment["network"],
  paper,
});

/** Tables 4 to 7 of the SMHS paper, whose figures are for NYT. Its Tables 4 and 5 weigh the losses equally. */
const even = { alpha: 1, beta: 1 };
const short = lasting(conll04Paper, 5);
const smhsTables = [
  variant(short, "smhs-paper", "ratio-3-1", {}, 89.1),
  variant(short, "smhs-paper", "ratio-1-1", even, 87.5),
  variant(short, "smhs-paper", "ratio-1-3", { alpha: 1, beta: 3 }, 85.7),
  variant(short, "smhs-paper", "mapping-end", { ...even, mapping: "end" }, 87.4),
  variant(short, "smhs-paper", "mapping-length", { ...even, mapping: "length" }, 81.4),
  variant(short, "smhs-paper", "window-3", { ...even, maxWords: 3 }, 81.9),
  variant(short, "smhs-paper", "window-9", { ...even, maxWords: 9 }),
  ...ABLATIONS.map((ablation, index) =>
    variant(conll04Paper, "ablations", ablation, { ablation }, [84, 80.2, 86.1][index]),
  ),
];

const controlsOf = (base: Experiment, featureSets: readonly PcnnConfig["features"][]) =>
  featureSets.flatMap((features) =>
    LOSSES.toReversed().map((loss) => variant(base, "pcnn", `${features}-${loss}`, { features, loss })),
  );

/** The paper has six experiments on SemEval-2010, and the last four of them on SemEval-2018. */
const controls = [
  ...controlsOf(lasting(semeval2010, 2), FEATURES),
  ...controlsOf({ ...lasting(semeval2018, 1), documents: 22 }, FEATURES.slice(1)),
];

export const EXPERIMENTS: readonly Experiment[] = [
  semeval2010,
  semeval2018,
  variant(semeval2018, "benchmarks", "unordered", { orderedPairs: false }),
  webnlg,
  conll04,
  withDev(conll04, 0.5),
  conll04Paper,
  ...nyt,
  semeval2010Large,
  withDev(lasting(semeval2010Large, 6)),
  onEncoder({ ...semeval2018, documents: 22 }, "base", { epochs: 1, headLearningRate: 5e-4 }),
  onEncoder({ ...webnlg, headsOf: webnlg }, "base", {
    epochs: 8,
    learningRate: 8e-4,
    headLearningRate: 1e-3,
  }),
  onEncoder({ ...webnlg, headsOf: webnlg }, "large", {
    epochs: 10,
    batchTokens: 1024,
    learningRate: 4e-4,
    headLearningRate: 1e-3,
  }),
  onEncoder(conll04, "base", { epochs: 12, learningRate: 8e-4 }),
  withDev(
    onEncoder({ ...conll04, headsOf: conll04 }, "large", {
      epochs: 12,
      batchTokens: 256,
      learningRate: 4e-4,
      headLearningRate: 6e-4,
    }),
    0.5,
  ),
  ...smhsTables,
  ...controls,
];
