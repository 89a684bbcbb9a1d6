// The default model's quality, from raw text, as it is served.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { program } from "commander";
import { readTextFile } from "../src/documents/readTextFile.ts";
import { overlap, placeOf, type Span, samePlace } from "../src/documents/Span.ts";
import { type Extractor, openExtractor, presentExtraction, readDataSet } from "../src/index.ts";
import { symmetricRelations } from "../src/networks/Ontology.ts";
import { jsonLines } from "../src/parseJson.ts";
import { displayName } from "../src/resolution/names.ts";
import { calibrationTable, judgeFacts } from "../src/training/calibrate.ts";
import { percent } from "../src/training/modelCard.ts";
import { leadLine } from "../src/training/recipe/Draft.ts";
import { type CoreRecord, corePair } from "../src/training/recipe/sets/core.ts";
import {
  isNamed,
  KNOWLEDGE_NET,
  KNOWLEDGE_NET_TEST_FOLD,
  readPassages,
} from "../src/training/recipe/sets/knowledgeNet.ts";
import { type Rates, Tally } from "../src/training/Scores.ts";
import { scoreExtractions } from "../src/training/scoreExtractions.ts";
import { extractAll } from "./extraction.ts";

const describe = ({ f1, precision, recall }: Rates) =>
  `F1 ${percent(f1)} (precision ${percent(precision)}, recall ${percent(recall)})`;
const factsIn = async (extractor: Extractor, text: string) =>
  presentExtraction(text, await extractor.extract(text), extractor.model.threshold).facts;

async function reDocRed(extractor: Extractor, data: string): Promise<void> {
  const documents = await readDataSet("docred", join(data, "re-docred/test_revised_first250.json.gz"));
  const { ontology, threshold } = extractor.model;
  // The three relations that DocRED does not label are left out.
  const labelled = new Set(
    ontology.relations.filter(({ property }) => property && property !== "P169").map(({ name }) => name),
  );
  const extractions = (
    await extractAll(
      extractor,
      documents.map(({ text }) => text),
    )
  ).map((each) => ({ ...each, facts: each.facts.filter(({ relation }) => labelled.has(relation)) }));
  for (const least of [0.35, threshold])
    console.log(
      `Re-DocRED facts from ${least}: ${describe(scoreExtractions(documents, extractions, ontology, least))}`,
    );
  console.log(
    `Re-DocRED typed mentions: ${describe(scoreExtractions(documents, extractions, ontology, 1).mentions!)}`,
  );
  console.log(calibrationTable(judgeFacts(documents, extractions, ontology)));
}

/** Facts between names, in the passages that are completely labelled for the property. Overlapping spans count. */
async function knowledgeNet(extractor: Extractor, data: string): Promise<void> {
  const passages = (await readPassages(data)).filter(({ fold }) => fold === KNOWLEDGE_NET_TEST_FOLD);
  for (const property of ["CEO", "FOUNDED_BY", "HEADQUARTERS", "SUBSIDIARY_OF", "EMPLOYEE_OR_MEMBER_OF"]) {
    const relations = [
      KNOWLEDGE_NET[property]![0],
      ...(property.includes("MEMBER") ? ["MEMBER_OF", "MEMBER_OF_SPORTS_TEAM"] : []),
    ];
    const tally = new Tally();
    for (const { passageText, facts } of passages.filter((passage) =>
      passage.exhaustivelyAnnotatedProperties.includes(property),
    )) {
      const gold = facts.filter((fact) => fact.property === property && isNamed(fact));
      const found = (await factsIn(extractor, passageText)).filter(({ relation }) =>
        relations.includes(relation),
      );
      const keys = found.map(({ subject, object }) => {
        const index = gold.findIndex(
          (fact) =>
            overlap(subject, { start: fact.subjectStart, end: fact.subjectEnd }) &&
            overlap(object, { start: fact.objectStart, end: fact.objectEnd }),
        );
        return index < 0 ? `${subject.start} ${object.start}` : String(index);
      });
      tally.add(keys, Object.keys(gold));
    }
    console.log(`KnowledgeNet ${property}: ${describe(tally.rates())}`);
  }
}

/** On each passage's labelled pair. Where the passage only refers to its company, that name is the lead. */
async function core(extractor: Extractor, data: string): Promise<void> {
  const tallies = { ACQUIRED_BY: new Tally(), COMPETITOR_OF: new Tally() };
  for (const record of JSON.parse(await readTextFile(join(data, "core/test.json"))) as CoreRecord[]) {
    const { text, ends } = corePair(record);
    const lead = ends.flatMap((end) => ("lead" in end ? [leadLine(end.lead)] : [])).join();
    const spans = ends.map(
      (end): Span =>
        "lead" in end
          ? { start: 0, end: end.lead.length }
          : { start: end.start + lead.length, end: end.end + lead.length },
    );
    const { mentions, facts } = presentExtraction(
      lead + text,
      await extractor.extract(lead + text),
      extractor.model.threshold,
    );
    const [first, second] = spans.map((span) =>
      mentions.filter((mention) => overlap(mention, span)).map(({ entity }) => entity),
    );
    for (const [name, tally] of Object.entries(tallies)) {
      const found = facts
        .filter(({ relation }) => relation === name)
        .flatMap(({ subject, object }) => {
          if (first!.includes(subject.entity) && second!.includes(object.entity)) return ["forward"];
          return first!.includes(object.entity) && second!.includes(subject.entity)
            ? [name === "COMPETITOR_OF" ? "forward" : "backward"]
            : [];
        });
      tally.add(found, record.relation.toUpperCase() === name ? ["forward"] : []);
    }
  }
  for (const [name, tally] of Object.entries(tallies))
    console.log(`CORE ${name}: ${describe(tally.rates())}`);
}

/** News, which the model has not learnt from: the types and relations that DWIE shares with it. */
async function news(extractor: Extractor, data: string): Promise<void> {
  const names: Record<string, string> = {
    "type::person": "Person",
    "type::organization": "Organization",
    "type::location": "Location",
    citizen_of: "COUNTRY_OF_CITIZENSHIP",
    in0: "COUNTRY",
    spouse_of: "SPOUSE",
  };
  const shared = Object.values(names);
  const documents = await readDataSet("docred", join(data, "dwie/docred_format_dev.json.gz"));
  const [mentions, facts] = [new Tally(), new Tally()];
  for (const [index, extraction] of (
    await extractAll(
      extractor,
      documents.map(({ text }) => text),
    )
  ).entries()) {
    const { entities, facts: gold } = documents[index]!;
    const entityAt = (mention: number) =>
      entities.findIndex((entity) =>
        entity.mentions.some((own) => samePlace(own, extraction.mentions[mention]!)),
      );
    // DWIE has a type of its own for words such as "German", which Re-DocRED takes for places.
    const isScored = (mention: number) => entityAt(mention) < 0 || entities[entityAt(mention)]!.type in names;
    mentions.add(
      extraction.mentions
        .filter(({ type }, mention) => shared.includes(type) && isScored(mention))
        .map((mention) => `${placeOf(mention)} ${mention.type}`),
      entities.flatMap(({ type, mentions: own }) =>
        names[type] ? own.map((mention) => `${placeOf(mention)} ${names[type]}`) : [],
      ),
    );
    const keyOf = (subject: number, relation: string, object: number) =>
      `${relation} ${[subject, object].sort()}`;
    const found = extraction.facts.filter(
      ({ relation, confidence, subject, object }) =>
        shared.includes(relation) &&
        confidence >= extractor.model.threshold &&
        isScored(subject) &&
        isScored(object),
    );
    facts.add(
      found.map(({ subject, relation, object }) => keyOf(entityAt(subject), relation, entityAt(object))),
      gold.flatMap(({ subject, relation, object }) =>
        names[relation] ? [keyOf(subject, names[relation], object)] : [],
      ),
    );
  }
  console.log(`DWIE people, organisations and places: ${describe(mentions.rates())}`);
  console.log(`DWIE country, citizenship and spouse: ${describe(facts.rates())}`);
}

async function cases(extractor: Extractor, path: string, isVerbose: boolean): Promise<void> {
  const symmetric = symmetricRelations(extractor.model.ontology);
  const counts = { facts: { found: 0, all: 0 }, not: { found: 0, all: 0 } };
  for (const { json } of jsonLines(await readTextFile(path))) {
    const { text, ...expected } = JSON.parse(json);
    const found = (await factsIn(extractor, text)).flatMap(({ subject, relation, object }) => {
      const [from, to] = [displayName(subject.text), displayName(object.text)];
      return [
        String([from, relation, to]),
        ...(symmetric.has(relation) ? [String([to, relation, from])] : []),
      ];
    });
    for (const [kind, count] of Object.entries(counts)) {
      for (const fact of expected[kind] ?? []) {
        count.all++;
        count.found += Number(found.includes(String(fact)));
        if (isVerbose && found.includes(String(fact)) !== (kind === "facts"))
          console.log(`  ${kind === "facts" ? "missed" : "asserted"} ${fact}: ${JSON.stringify(text)}`);
      }
    }
  }
  console.log(
    `${path.split("/").at(-1)}: ${counts.facts.found} of ${counts.facts.all} stated facts found, ${counts.not.found} of ${counts.not.all} unstated ones asserted`,
  );
}

program
  .option("--data <folder>", "the public data sets", "../shared/data")
  .option("--model <model>", "a model's folder")
  .option("--second-opinion <model>", "a pcnn model that judges the unsure facts again")
  .option("--cases <files...>", "more files like bench/cases.jsonl", [])
  .option("--verbose", "list the cases that fail")
  .action(
    async ({
      data,
      model,
      secondOpinion,
      cases: more,
      verbose = false,
    }: {
      data: string;
      model?: string;
      secondOpinion?: string;
      cases: string[];
      verbose?: boolean;
    }) => {
      const extractor = await openExtractor({ model, secondOpinion });
      console.log(`${extractor.model.version}, at its threshold of ${extractor.model.threshold}`);
      for (const measure of [reDocRed, knowledgeNet, core, news]) await measure(extractor, data);
      for (const path of [fileURLToPath(new URL("cases.jsonl", import.meta.url)), ...more])
        await cases(extractor, path, verbose);
      await extractor.close();
    },
  );
await program.parseAsync();
