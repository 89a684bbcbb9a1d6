import { join } from "node:path";
import { type Format, type LabelledDocument, readDataSet } from "../../src/index.ts";
import { unpacked } from "../../src/training/recipe/unpacked.ts";

/** Without `dev`, the trainer holds out a tenth of `train`. */
export interface Splits {
  train: LabelledDocument[];
  dev?: LabelledDocument[];
  test: LabelledDocument[];
}

/** NYT's own training file is not used: its dev file is split into these many for training, and the rest. */
const NYT_TRAINING = 4500;

const files =
  (format: Format, folder: string, train: string, test: string, dev?: string) =>
  async (data: string): Promise<Splits> => {
    const read = (file: string) => readDataSet(format, join(data, folder, file));
    return { train: await read(train), dev: dev ? await read(dev) : undefined, test: await read(test) };
  };

const splitDev =
  (read: (data: string) => Promise<Splits>) =>
  async (data: string): Promise<Splits> => {
    const { train, test } = await read(data);
    return { train: train.slice(0, NYT_TRAINING), dev: train.slice(NYT_TRAINING), test };
  };

/** The paper tests on the dev and test reports together. Coreference is not one of its four relations. */
const malwareTextDb = (data: string) =>
  unpacked(join(data, "semeval2018/malwaretextdb.tar.gz"), async (folder): Promise<Splits> => {
    const read = (part: string) => readDataSet("brat", join(folder, part), { skipRelation: ["CoRefer"] });
    return {
      train: await read("train"),
      test: (await Promise.all(["dev", "test_1", "test_2", "test_3"].map(read))).flat(),
    };
  });

export const DATA_SETS = {
  semeval2010: files("semeval", "semeval2010", "TRAIN_FILE.TXT.gz", "TEST_FILE_FULL.TXT"),
  semeval2018: malwareTextDb,
  webnlg: files("triples", "webnlg", "train_triples.json.gz", "test_triples.json", "val_triples.json"),
  conll04: files("conll04", "conll04", "conll04_train.json", "conll04_test.json", "conll04_dev.json"),
  nyt: splitDev(files("nyt", "nyt", "raw_valid.json.gz", "raw_test.json.gz")),
  "nyt-star": splitDev(files("triples", "nyt", "star_dev_triples.json.gz", "star_test_triples.json.gz")),
};
