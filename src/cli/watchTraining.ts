import { chooseDevice, type DeviceChoice } from "../tensor/chooseDevice.ts";
import type { Device } from "../tensor/session.ts";
import { percent } from "../training/modelCard.ts";
import type { RecipeOptions } from "../training/recipe/RecipeOptions.ts";
import type { TrainingRecord } from "../training/train.ts";
import { duration, interruption, progressBar, say } from "./terminal.ts";

export function reportSaved(folder: string, { scores: { f1, threshold } }: TrainingRecord): void {
  console.log(`Saved ${folder}: dev F1 ${percent(f1)}${threshold ? ` at a threshold of ${threshold}` : ""}`);
}

/** Runs a training with a progress bar, each epoch's scores, and a clean stop on Ctrl-C. */
export async function watchTraining<T>(
  choice: DeviceChoice,
  run: (options: Omit<RecipeOptions, "out"> & { device: Device }) => Promise<T>,
): Promise<T> {
  const device = await chooseDevice(choice);
  say(`Training on ${device}`);
  const signal = interruption();
  const bar = progressBar();
  try {
    return await run({
      device,
      signal,
      onLabels({ mentions, facts, unreachableMentions, unreachableFacts }) {
        say(
          `${mentions} mentions and ${facts} facts, of which the model cannot represent ${unreachableMentions} and ${unreachableFacts}`,
        );
      },
      onProgress({ epoch, step, steps, loss, tokensPerSecond, secondsLeft }) {
        const detail = `epoch ${epoch}, step ${step}/${steps}, loss ${loss.toFixed(4)}, ${Math.round(tokensPerSecond)} tokens/s, ${duration(secondsLeft)} left`;
        bar.update(step, steps, detail);
      },
      onEpoch(epoch, { f1, mentions }) {
        bar.stop();
        say(`Epoch ${epoch}: dev F1 ${percent(f1)}${mentions ? `, mention F1 ${percent(mentions.f1)}` : ""}`);
      },
    });
  } finally {
    bar.stop();
    if (signal.aborted) say("Stopped with a checkpoint; run the same command to resume.");
  }
}
