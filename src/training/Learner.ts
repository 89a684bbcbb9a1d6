import type { Device } from "../tensor/session.ts";
import type { Weights } from "../tensor/Weights.ts";
import type { Objective } from "./fit.ts";
import type { LabelCounts, LabelledDocument } from "./LabelledDocument.ts";
import type { Scores } from "./Scores.ts";

/** What training needs from one kind of model. */
export interface Learner {
  objective: Objective<unknown>;
  counts: LabelCounts;
  /** The scores at each threshold worth trying, or at the one given. */
  score(
    weights: Weights,
    dev: readonly LabelledDocument[],
    device: Device,
    threshold?: number,
  ): Promise<Scores[]>;
}
