import type { ExtractedDocument } from "../src/graph/StoredDocument.ts";
import { pickOne, type Random, seededRandom } from "../src/tensor/random.ts";

const SYLLABLES =
  "ba be bo da de di ka ke ko la le li lo ma me mi mo na ne no ra re ri ro sa se so ta te to va ve vi zan dor mer lin tas".split(
    " ",
  );
const TYPES = ["Person", "Person", "Organization", "Location"];
const RELATIONS: Record<string, string[]> = {
  "Person Person": ["CHILD", "SPOUSE"],
  "Person Organization": ["EMPLOYER", "EDUCATED_AT", "MEMBER_OF"],
  "Person Location": ["RESIDENCE", "COUNTRY_OF_CITIZENSHIP"],
  "Organization Person": ["FOUNDED_BY"],
  "Organization Organization": ["PARENT_ORGANIZATION", "OWNED_BY"],
  "Organization Location": ["HEADQUARTERS_LOCATION", "COUNTRY"],
  "Location Location": ["LOCATED_IN"],
};
const ENTITIES = 1_000_000;
const SHAPE = { chunks: 4, mentions: 12, facts: 25 };

function entityNumbered(number: number): { name: string; type: string } {
  const word = (seed: number) => {
    const letters = [1, 38, 1444]
      .map((place) => SYLLABLES[Math.floor(seed / place) % SYLLABLES.length])
      .join("");
    return letters[0]!.toUpperCase() + letters.slice(1);
  };
  const type = TYPES[number % TYPES.length]!;
  const kind =
    type === "Organization" ? ` ${["University", "Bank", "Motors", "Press", "Labs"][number % 5]}` : "";
  return { name: `${word((number * 7919) % 3001)} ${word((number * 104_729) % 54_869)}${kind}`, type };
}

/** Zipf's law: the commonest entity has about a twentieth of all mentions. */
const drawEntity = (random: Random) => Math.floor(ENTITIES ** random());

/** A document with a ready-made extraction of a hundred facts. The same number always gives the same one. */
export function syntheticDocument(number: number): ExtractedDocument {
  const random = seededRandom(number + 1);
  const extraction: ExtractedDocument["extraction"] = {
    model: "synthetic@1",
    chunks: [],
    mentions: [],
    facts: [],
    tokens: 0,
  };
  const { chunks, mentions, facts } = extraction;
  let text = "";
  while (chunks.length < SHAPE.chunks) {
    const [start, first] = [text.length, mentions.length];
    while (mentions.length < first + SHAPE.mentions) {
      const entity = drawEntity(random);
      const { name, type } = entityNumbered(entity);
      mentions.push({ start: text.length, end: text.length + name.length, type, confidence: 0.99, entity });
      text += `${name}, `;
    }
    text += "are named here.\n\n";
    chunks.push({ start, end: text.length });
    for (let tries = 0; facts.length < chunks.length * SHAPE.facts && tries < 200; tries++) {
      const [subject, object] = [0, 1].map(() => first + Math.floor(random() * SHAPE.mentions)) as [
        number,
        number,
      ];
      const relations = RELATIONS[`${mentions[subject]!.type} ${mentions[object]!.type}`];
      if (!relations || subject === object) continue;
      facts.push({
        subject,
        relation: pickOne(relations, random),
        object,
        confidence: Math.round(7000 + 3000 * random()) / 10_000,
        quote: { start, end: text.length - 2 },
      });
    }
  }
  return { id: String(number), title: `Document ${number}`, text, extraction };
}
