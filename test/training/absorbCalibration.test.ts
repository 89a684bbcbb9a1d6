import { expect, test } from "vitest";
import { calibrated } from "../../src/extraction/confidence.ts";
import { findModel, loadModel } from "../../src/networks/modelFolder.ts";
import { absorbCalibration } from "../../src/training/absorbCalibration.ts";

test("a taught relation keeps its confidences, and in a sparse window they are the network's own", async () => {
  const before = await loadModel(findModel("default"));
  const after = absorbCalibration(before, new Set(["LOCATED_IN"]));
  function confidences({ config, weights }, relation) {
    const row = config.ontology.relations.findIndex(({ name }) => name === relation);
    const logit = 5 + weights.get("pair.relations.bias").data[row];
    return [0, 10, 40].map((mentions) => calibrated({ logit, relation, mentions }, config.calibration));
  }
  for (const relation of ["LOCATED_IN", "EMPLOYER"]) {
    const expected = confidences(before, relation).map((each) => expect.closeTo(each, 5));
    expect(confidences(after, relation)).toEqual(expected);
  }
  const atEvens = ({ config }) =>
    calibrated({ logit: 0, relation: "LOCATED_IN", mentions: 0 }, config.calibration);
  expect(atEvens(before)).not.toBeCloseTo(0.5, 1);
  expect(atEvens(after)).toBeCloseTo(0.5, 5);
});
