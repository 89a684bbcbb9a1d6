// Entity resolution across DWIE's news articles, on their gold mentions, with the default model's coreference.
import { join } from "node:path";
import { program } from "commander";
import { readTextFile } from "../src/documents/readTextFile.ts";
import { placeOf } from "../src/documents/Span.ts";
import { openExtractor, readDataSet } from "../src/index.ts";
import { jsonLines } from "../src/parseJson.ts";
import { addTally, joinedKey, type Tally, tallyNames } from "../src/resolution/blocks.ts";
import { resolveEntities } from "../src/resolution/resolveEntities.ts";

const TYPES: Record<string, string> = {
  "type::person": "Person",
  "type::organization": "Organization",
  "type::location": "Location",
};

interface Clustered {
  name: string;
  gold: string;
  found: string;
}

function bCubed(mentions: Clustered[]): string {
  const both = Map.groupBy(mentions, ({ gold, found }) => `${gold}\n${found}`);
  const [precision, recall] = (["found", "gold"] as const).map((side) => {
    const clusters = Map.groupBy(mentions, (mention) => mention[side]);
    const shares = mentions.map(
      (mention) =>
        both.get(`${mention.gold}\n${mention.found}`)!.length / clusters.get(mention[side])!.length,
    );
    return shares.reduce((a, b) => a + b) / mentions.length;
  }) as [number, number];
  return `F1 ${((2 * precision * recall) / (precision + recall)).toFixed(3)}, precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}`;
}

program
  .option("--data <folder>", "the public data sets", "../shared/data")
  .option("--tuning", "score the half that the rules were tuned on, and list their errors")
  .action(async ({ data, tuning }: { data: string; tuning?: boolean }) => {
    const links = new Map<string, { count: number; link?: string }[]>();
    for (const { json } of jsonLines(await readTextFile(join(data, "dwie/dev_annotations.jsonl.gz")))) {
      const { id, concepts } = JSON.parse(json);
      links.set(
        id,
        concepts.filter(({ count }: { count: number }) => count > 0),
      );
    }
    const articles = (await readDataSet("docred", join(data, "dwie/docred_format_dev.json.gz"))).filter(
      (_, index) => index % 2 === (tuning ? 0 : 1),
    );
    const extractor = await openExtractor();
    const tallies = new Map<string, Tally>();
    const read = [];
    for (const { title, text, entities } of articles) {
      const found = (await extractor.extract(text)).mentions;
      const [byPlace, byText] = [
        new Map(found.map((each) => [placeOf(each), each.entity])),
        new Map(found.map((each) => [text.slice(each.start, each.end), each.entity])),
      ];
      const mentions = entities.flatMap(({ type, mentions: own }, number) =>
        (TYPES[type] ? own : []).map(({ start, end }) => {
          const name = text.slice(start, end);
          if (!byText.has(name)) byText.set(name, found.length + byText.size);
          const gold = links.get(title!)![number]!.link ?? `${title} ${number}`;
          return {
            start,
            end,
            name,
            gold,
            type: TYPES[type]!,
            confidence: 1,
            entity: byPlace.get(placeOf({ start, end })) ?? byText.get(name)!,
          };
        }),
      );
      const local = resolveEntities(title!, text, mentions);
      for (const [block, tally] of tallyNames(local, mentions))
        tallies.set(block, addTally(tallies.get(block) ?? {}, tally));
      read.push({ mentions, local });
    }
    await extractor.close();

    const all = read.flatMap(({ mentions, local }) =>
      local.flatMap(({ key, mentions: own }) =>
        own.map((index) => ({
          ...mentions[index]!,
          found: Object.values(joinedKey(key, tallies)).join("/"),
        })),
      ),
    );
    console.log(`${articles.length} articles, ${all.length} mentions`);
    console.log(`Spangraph: ${bCubed(all)}`);
    console.log(
      `Lower-cased names: ${bCubed(all.map((mention) => ({ ...mention, found: mention.name.toLowerCase() })))}`,
    );
    for (const [side, other] of tuning
      ? ([
          ["found", "gold"],
          ["gold", "found"],
        ] as const)
      : []) {
      for (const [name, own] of Map.groupBy(all, (mention) => mention[side])) {
        const parts = Array.from(
          Map.groupBy(own, (mention) => mention[other]),
          ([part, { length }]) => `${part} (${length})`,
        );
        if (parts.length > 1)
          console.log(`${side === "found" ? "Joined" : "Split"} ${name}: ${parts.join(", ")}`);
      }
    }
  });
await program.parseAsync();
