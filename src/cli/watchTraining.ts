import { chooseDevice, type DeviceChoice } from "../tensor/chooseDevice.ts";
import type { RecipeOptions } from "../training/defaultRecipe.ts";
import { percent } from "../training/modelCard.ts";
import type { Scores } from "../training/scoreExtractions.ts";
import { duration, interruption, progressBar, say } from "./terminal.ts";

/** Runs a training with a progress bar, each epoch's scores, and a clean stop on Ctrl-C. */
export async function watchTraining(
  { out, device: choice }: { out: string; device: DeviceChoice },
  run: (options: RecipeOptions) => Promise<Scores>,
): Promise<void> {
  const device = await chooseDevice(choice);
  say(`Training on ${device}`);
  const signal = interruption();
  const bar = progressBar();
  try {
    const { f1, threshold } = await run({
      out,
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
      onEpoch(epoch, scores) {
        bar.stop();
        say(`Epoch ${epoch}: dev F1 ${percent(scores.f1)}, mention F1 ${percent(scores.mentions.f1)}`);
      },
    });
    console.log(`Saved ${out}: dev F1 ${percent(f1)} at a threshold of ${threshold}`);
  } finally {
    bar.stop();
    if (signal.aborted) say("Stopped with a checkpoint; run the same command to resume.");
  }
}
