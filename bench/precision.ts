import { join } from "node:path";
import { readTexts } from "../src/extraction/openReader.ts";
import { readDataSet } from "../src/index.ts";
import { DEFAULT_MODEL, findModel, loadModel } from "../src/networks/modelFolder.ts";
import type { Device } from "../src/tensor/session.ts";
import { percent } from "../src/training/modelCard.ts";
import { scoreExtractions } from "../src/training/scoreExtractions.ts";

/** What narrower arithmetic costs in F1. The weights are the shipped ones throughout. */
export async function benchPrecision(data: string, device: Device): Promise<void> {
  const documents = await readDataSet("docred", join(data, "re-docred/test_revised_first250.json.gz"));
  const model = await loadModel(findModel(DEFAULT_MODEL));
  console.log("Fact F1 on Re-DocRED, from a confidence of 0.35");
  for (const precision of ["float32", "float16", "int8"] as const) {
    const extractions = await readTexts(
      model,
      documents.map(({ text }) => text),
      { device: precision === "int8" ? "cpu" : device, precision },
    );
    console.log(
      `  ${precision}: ${percent(scoreExtractions(documents, extractions, model.config.ontology, 0.35).f1)}`,
    );
  }
}
