import { Command, Option } from "commander";
import { ARCHITECTURES, NetworkConfig } from "../networks/Model.ts";
import { ABLATIONS } from "../networks/smhsPaper.ts";
import { MAPPINGS } from "../networks/spanTagger.ts";
import { train } from "../training/train.ts";
import { count, fraction } from "./options.ts";
import { addTrainingOptions, lossRatio, readTrainingData, type TrainingOptions } from "./trainingOptions.ts";
import { reportSaved, watchTraining } from "./watchTraining.ts";

interface Options extends TrainingOptions {
  from?: string;
  heads?: string;
  lossRatio?: ReturnType<typeof lossRatio>;
}

/** The options that are settings of some architecture. */
const NETWORK_SETTINGS = NetworkConfig.options.flatMap(({ shape }) => Object.keys(shape));

export const trainCommand = addTrainingOptions(new Command("train"))
  .description("train a model; run again, an interrupted training resumes")
  .option("--kernel <n>", "the convolution's window (default: 3)", count)
  .option("--gamma <n>", "the focal loss's γ (default: 2)", Number)
  .option("--l2 <weight>", "the focal loss's λ (default: 1e-5)", fraction)
  .optionsGroup("Training:")
  .addOption(new Option("--architecture <name>", "the network").choices(ARCHITECTURES).default("smhs"))
  .addOption(
    new Option("--from <model>", "train this model further").conflicts([
      "encoder",
      "lossRatio",
      ...NETWORK_SETTINGS,
    ]),
  )
  .addOption(
    new Option("--heads <model>", "put this smhs model's span and pair layers on --encoder").conflicts([
      "from",
      "lossRatio",
      ...NETWORK_SETTINGS,
    ]),
  )
  .option(
    "--learning-rate <rate>",
    "the encoder's peak rate (default: 2e-4; 5e-5 if wider than MiniLM; 5e-4 for adapters)",
    fraction,
  )
  .optionsGroup("smhs and smhs-paper:")
  .option("--max-words <n>", "the widest mention: the paper's window length (default: 12, and 6)", count)
  .option("--width <n>", "of span vectors (default: 256, and the encoder's)", count)
  .optionsGroup("smhs-paper:")
  .addOption(new Option("--mapping <mapping>", "the span tagger's order (default: start)").choices(MAPPINGS))
  .option("--loss-ratio <alpha:beta>", "the relation loss against the span loss (default: 3:1)", lossRatio)
  .addOption(new Option("--ablation <name>", "leave out one part").choices(ABLATIONS))
  .action(async (options: Options) => {
    const settings = Object.entries(options).filter(([name]) => NETWORK_SETTINGS.includes(name));
    const network = { ...Object.fromEntries(settings), ...options.lossRatio };
    const { from, encoder, heads } = options;
    const start = from ? { model: from } : { encoder, ...(heads ? { heads } : { network }) };
    const data = await readTrainingData(options);
    reportSaved(
      options.out,
      await watchTraining(options.device, (watchers) => train({ ...options, ...data, ...watchers, start })),
    );
  });
