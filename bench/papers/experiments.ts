import type { TrainOptions } from "../../src/index.ts";
import type { NetworkConfig } from "../../src/networks/Model.ts";
import { FEATURES, LOSSES } from "../../src/networks/pcnn.ts";
import { ABLATIONS } from "../../src/networks/smhsPaper.ts";
import { DEFAULT_ENCODER } from "../../src/training/startingModel.ts";
import type { DATA_SETS } from "./dataSets.ts";

export interface Experiment {
  name: string;
  /** The section of docs/papers.md that shows it. */
  table: "benchmarks" | "smhs-paper" | "pcnn";
  data: keyof typeof DATA_SETS;
  encoder: string;
  network: Partial<NetworkConfig>;
  settings: Pick<TrainOptions, "epochs" | "learningRate" | "headLearningRate" | "batchTokens" | "dropout">;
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
  { architecture: "pcnn", labelledPairsOnly: true },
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
    { epochs: 4, batchTokens: 256 },
    89.1,
  ),
]);

const onEncoder = (
  experiment: Experiment,
  suffix: string,
  encoder: string,
  learningRate: number,
): Experiment => ({
  ...experiment,
  name: `${experiment.name}-${suffix}`,
  encoder,
  settings: { ...experiment.settings, learningRate },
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
const smhsTables = [
  variant(conll04Paper, "smhs-paper", "ratio-1-1", even, 87.5),
  variant(conll04Paper, "smhs-paper", "ratio-1-3", { alpha: 1, beta: 3 }, 85.7),
  variant(conll04Paper, "smhs-paper", "mapping-end", { ...even, mapping: "end" }, 87.4),
  variant(conll04Paper, "smhs-paper", "mapping-length", { ...even, mapping: "length" }, 81.4),
  variant(conll04Paper, "smhs-paper", "window-3", { ...even, maxWords: 3 }, 81.9),
  variant(conll04Paper, "smhs-paper", "window-9", { ...even, maxWords: 9 }),
  ...ABLATIONS.map((ablation, index) =>
    variant(conll04Paper, "smhs-paper", ablation, { ablation }, [84, 80.2, 86.1][index]),
  ),
];

/** Experiments I to V. The sixth is the benchmark itself. */
const controls = [semeval2010, semeval2018].flatMap((base) =>
  FEATURES.flatMap((features) =>
    LOSSES.toReversed().map((loss) => variant(base, "pcnn", `${features}-${loss}`, { features, loss })),
  ).slice(0, -1),
);

export const EXPERIMENTS: readonly Experiment[] = [
  semeval2010,
  semeval2018,
  webnlg,
  conll04,
  conll04Paper,
  ...nyt,
  onEncoder(semeval2010, "large", "FacebookAI/roberta-large", 1e-5),
  onEncoder(semeval2018, "base", "FacebookAI/roberta-base", 3e-5),
  onEncoder(webnlg, "base", "google-bert/bert-base-cased", 5e-5),
  onEncoder(conll04, "base", "FacebookAI/roberta-base", 5e-5),
  ...smhsTables,
  ...controls,
];
