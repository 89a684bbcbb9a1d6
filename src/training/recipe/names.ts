import { pickOne, type Random } from "../../tensor/random.ts";
import type { LabelledDocument } from "../LabelledDocument.ts";

/** Invents a name of a kind: an entity type, or a narrower one such as `School`. */
export type Names = (kind: string) => string;

const TRADES =
  "Systems Labs Partners Holdings Industries Capital Media Software Pharma Steel Airlines Insurance Studios Health Networks Mining Shipping Electric Analytics Brewing Textiles Ventures Technologies Corporation Inc. Ltd GmbH AG plc".split(
    " ",
  );
const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

const TEAMS = "United City Rovers Athletic Wanderers Rangers Tigers Hawks".split(" ");

/** Each with its adjective. */
export const COUNTRIES =
  "France French; Germany German; Italy Italian; Spain Spanish; Japan Japanese; China Chinese; India Indian; Brazil Brazilian; Canada Canadian; Australia Australian; Mexico Mexican; Sweden Swedish; Norway Norwegian; Poland Polish; Russia Russian; Egypt Egyptian; Kenya Kenyan; Nigeria Nigerian; Israel Israeli; Turkey Turkish; Ireland Irish; Britain British; America American; Switzerland Swiss; Argentina Argentine; Iran Iranian; Greece Greek; Denmark Danish; Chile Chilean; Vietnam Vietnamese"
    .split("; ")
    .map((pair) => pair.split(" "));

/** Recombines the names in labelled documents, so that a model cannot lean on what it knows of one. */
export function inventNames(documents: readonly LabelledDocument[], random: Random): Names {
  const mentions = documents.flatMap(({ text, entities }) =>
    entities.flatMap(({ type, mentions: [first] }) =>
      first ? [{ type, name: text.slice(first.start, first.end) }] : [],
    ),
  );
  const real = new Map(
    Array.from(
      Map.groupBy(mentions, ({ type }) => type),
      ([type, own]) => [type, own.map(({ name }) => name)],
    ),
  );
  const people = real
    .get("Person")!
    .filter((name) => /^\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+$/u.test(name))
    .map((name) => name.split(" "));
  const places = real
    .get("Location")!
    .filter(
      (name) =>
        /^\p{Lu}\p{Ll}+( \p{Lu}\p{Ll}+)?$/u.test(name) && !/(an|ish|ese|ch|River|County|ic)$/.test(name),
    );
  const companies = real
    .get("Organization")!
    .filter(
      (name) => /^[\p{L}& ]{3,30}$/u.test(name) && !/Universi|College|School|Party|Army|Navy/.test(name),
    );
  const works = real.get("Misc")!.filter((name) => /^(The|A) \p{Lu}[\p{L} ]{3,25}$/u.test(name));
  const one = <T>(items: readonly T[]) => pickOne(items, random);
  const upTo = (count: number) => Math.floor(random() * count);
  const year = () => String(1900 + upTo(125));
  const surname = () => one(people)[1]!;
  const coined = () =>
    surname().slice(0, 3 + upTo(2)) +
    surname()
      .toLowerCase()
      .slice(-2 - upTo(3));

  const makers: Record<string, (() => string)[]> = {
    Person: [() => `${one(people)[0]} ${surname()}`],
    Organization: [
      coined,
      () => one(companies),
      () => `${coined()} ${one(TRADES)}`,
      () => `${surname()} ${one(TRADES)}`,
    ],
    School: [
      () => `University of ${one(places)}`,
      () => `${one(places)} ${one(["University", "College", "Institute of Technology"])}`,
    ],
    Team: [() => `${one(places)} ${one(TEAMS)}`],
    Location: [() => one(places)],
    Work: [() => one(works)],
    Money: [() => `${one(["$", "€", "£"])}${1 + upTo(900)} ${one(["million", "billion"])}`],
    Year: [year],
    Product: [coined, () => `${coined()} ${one(["X", "Pro", "One", "2", "Cloud", "500"])}`],
    Date: [
      year,
      () => `${one(MONTHS)} ${1950 + upTo(75)}`,
      () => `${1 + upTo(28)} ${one(MONTHS)} ${1900 + upTo(125)}`,
    ],
  };
  return (kind) => one(makers[kind]!)();
}
