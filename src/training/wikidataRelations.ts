import type { Relation } from "../networks/Ontology.ts";

const TYPES = { P: "Person", O: "Organization", L: "Location", D: "Date", N: "Number", M: "Misc" };
export const DEFAULT_TYPES = Object.values(TYPES);

/** DocRED's Wikidata properties and three for companies. Each end is the initials of the types allowed there. */
const RELATIONS: [name: string, property: string, subjects: string, objects: string, description: string][] =
  [
    ["HEAD_OF_GOVERNMENT", "P6", "L", "P", "A place's government is or was led by a person"],
    ["COUNTRY", "P17", "OLM", "L", "A place, body or thing is in or belongs to a country"],
    ["PLACE_OF_BIRTH", "P19", "P", "L", "A person was born in a place"],
    ["PLACE_OF_DEATH", "P20", "P", "L", "A person died in a place"],
    ["SPOUSE", "P26", "P", "P", "Two people are or were married"],
    ["COUNTRY_OF_CITIZENSHIP", "P27", "P", "L", "A person is a citizen of a country"],
    ["CONTINENT", "P30", "OL", "L", "A place lies on a continent"],
    ["INSTANCE_OF", "P31", "OLM", "OLM", "A thing is one of a kind"],
    ["HEAD_OF_STATE", "P35", "L", "P", "A state's highest office is or was held by a person"],
    ["CAPITAL", "P36", "OL", "L", "A territory is governed from a city"],
    ["OFFICIAL_LANGUAGE", "P37", "OLM", "LM", "A territory uses a language officially"],
    ["POSITION_HELD", "P39", "P", "POLM", "A person holds or held an office"],
    ["CHILD", "P40", "P", "P", "A parent has a child"],
    ["AUTHOR", "P50", "PM", "P", "A text was written by a person"],
    ["MEMBER_OF_SPORTS_TEAM", "P54", "PN", "OLM", "An athlete plays or played for a team"],
    ["DIRECTOR", "P57", "M", "P", "A film or play was directed by a person"],
    ["SCREENWRITER", "P58", "M", "P", "A script was written by a person"],
    ["EDUCATED_AT", "P69", "P", "OL", "A person studied at a school"],
    ["COMPOSER", "P86", "M", "P", "A work's music was written by a person"],
    ["MEMBER_OF_POLITICAL_PARTY", "P102", "P", "OM", "A person belongs or belonged to a party"],
    ["EMPLOYER", "P108", "P", "OLM", "A person works or worked for an organisation"],
    ["FOUNDED_BY", "P112", "OLM", "PO", "An organisation or place was set up by its founder"],
    ["LEAGUE", "P118", "POLM", "OLM", "A team or player competes in a league"],
    ["PUBLISHER", "P123", "POM", "POM", "A book or game was issued by a publisher"],
    ["OWNED_BY", "P127", "OLM", "POL", "A company or thing belongs, wholly or partly, to an owner"],
    ["LOCATED_IN", "P131", "OL", "L", "A place or body lies within an administrative area"],
    ["GENRE", "P136", "POM", "OLM", "A work or artist belongs to a style"],
    ["OPERATOR", "P137", "OLM", "OLM", "A facility or vehicle is run by an organisation"],
    ["RELIGION", "P140", "POLM", "OLM", "A person or body keeps a faith"],
    ["FOLLOWS", "P155", "OLDM", "OLDM", "A work or event comes next after another"],
    ["HEADQUARTERS_LOCATION", "P159", "OM", "L", "An organisation is based in a place"],
    ["CAST_MEMBER", "P161", "PM", "P", "A film or show features an actor"],
    ["PRODUCER", "P162", "POM", "POM", "A film or record was produced by a person"],
    ["AWARD_RECEIVED", "P166", "POLM", "OM", "A person or work won a prize"],
    ["CREATOR", "P170", "POLM", "PO", "A work or character was made by its creator"],
    ["PARENT_TAXON", "P171", "LM", "LM", "A taxon belongs to a higher one"],
    ["ETHNIC_GROUP", "P172", "POL", "OLM", "A person or place belongs to a people"],
    ["PERFORMER", "P175", "PM", "POM", "A piece of music is performed by an artist"],
    ["MANUFACTURER", "P176", "MO", "O", "A product is made by a company"],
    ["DEVELOPER", "P178", "OM", "POM", "Software or a device was developed by its maker"],
    ["SERIES", "P179", "OM", "PM", "A work belongs to a series"],
    ["SISTER_CITY", "P190", "L", "L", "Two towns are twinned"],
    ["LEGISLATIVE_BODY", "P194", "OL", "OM", "A territory's laws are made by an assembly"],
    ["BASIN_COUNTRY", "P205", "L", "L", "A river or lake drains a country"],
    ["LOCATED_IN_OR_NEXT_TO_BODY_OF_WATER", "P206", "L", "L", "A place lies on a sea, lake or river"],
    ["MILITARY_BRANCH", "P241", "PO", "OL", "A person or unit serves in an armed force"],
    ["RECORD_LABEL", "P264", "POM", "OM", "An artist or record is on a label"],
    ["PRODUCTION_COMPANY", "P272", "PLM", "O", "A film or show was made by a studio"],
    ["LOCATION", "P276", "OLM", "L", "An event or thing is at a place"],
    ["SUBCLASS_OF", "P279", "OLM", "OLM", "A class is a kind of a wider one"],
    ["PART_OF", "P361", "POLM", "OLM", "A thing is a part of a whole"],
    ["ORIGINAL_LANGUAGE_OF_WORK", "P364", "PLM", "LM", "A work was first made in a language"],
    ["PLATFORM", "P400", "POM", "M", "Software runs on a system"],
    ["MOUTH_OF_THE_WATERCOURSE", "P403", "L", "L", "A river flows into a body of water"],
    ["ORIGINAL_NETWORK", "P449", "POLM", "OM", "A show first aired on a network"],
    ["MEMBER_OF", "P463", "POL", "OLM", "A person or body belongs to a group"],
    ["CHAIRPERSON", "P488", "OM", "P", "An organisation is or was chaired or led by a person"],
    ["COUNTRY_OF_ORIGIN", "P495", "OLM", "L", "A work or product comes from a country"],
    ["RESIDENCE", "P551", "P", "L", "A person lives or lived in a place"],
    ["DATE_OF_BIRTH", "P569", "P", "D", "A person was born on a date"],
    ["DATE_OF_DEATH", "P570", "P", "D", "A person died on a date"],
    ["INCEPTION", "P571", "OLM", "D", "A body or place came into being on a date"],
    ["DISSOLVED", "P576", "POLM", "D", "A body or place ceased to exist on a date"],
    ["PUBLICATION_DATE", "P577", "M", "D", "A work came out on a date"],
    ["START_TIME", "P580", "OLM", "D", "An event began on a date"],
    ["END_TIME", "P582", "OM", "D", "An event ended on a date"],
    ["POINT_IN_TIME", "P585", "OLM", "D", "An event happened on a date"],
    ["CONFLICT", "P607", "POLM", "M", "A person or force fought in a war or battle"],
    ["CHARACTERS", "P674", "PLM", "PM", "A work has a character"],
    ["LYRICS_BY", "P676", "M", "P", "A song's words were written by a person"],
    ["LOCATED_ON_TERRAIN_FEATURE", "P706", "LM", "L", "A place lies on an island, range or other landform"],
    ["PARTICIPANT", "P710", "M", "POLM", "An event had a participant"],
    ["INFLUENCED_BY", "P737", "PM", "PM", "A person or work was shaped by another"],
    ["LOCATION_OF_FORMATION", "P740", "OM", "L", "A group was formed in a place"],
    ["PARENT_ORGANIZATION", "P749", "OM", "OM", "An organisation is a subsidiary or unit of another"],
    ["NOTABLE_WORK", "P800", "POM", "PLM", "A person is known for a work"],
    ["SEPARATED_FROM", "P807", "L", "L", "A body split off from another"],
    ["NARRATIVE_LOCATION", "P840", "POLM", "L", "A story is set in a place"],
    ["WORK_LOCATION", "P937", "PL", "POL", "A person worked in a place"],
    [
      "APPLIES_TO_JURISDICTION",
      "P1001",
      "POLM",
      "OL",
      "An office, law or body has authority over a territory",
    ],
    ["PRODUCT_OR_MATERIAL_PRODUCED", "P1056", "O", "MO", "A company makes or offers a product"],
    ["UNEMPLOYMENT_RATE", "P1198", "L", "N", "A place has a share of people out of work"],
    ["TERRITORY_CLAIMED_BY", "P1336", "L", "LM", "A territory is claimed by a state"],
    ["REPLACES", "P1365", "OLM", "OLM", "A body or thing took the place of another"],
    ["LANGUAGE_SPOKEN", "P1412", "PL", "LM", "A person speaks or writes a language"],
    ["PRESENT_IN_WORK", "P1441", "POLM", "PLM", "A character appears in a work"],
    ["SIBLING", "P3373", "P", "P", "Two people share a parent"],
    ["CHIEF_EXECUTIVE_OFFICER", "P169", "O", "P", "A company is or was run by a chief executive"],
    ["ACQUIRED_BY", "", "OM", "OP", "A company was bought by another"],
    ["COMPETITOR_OF", "", "OM", "OM", "Two companies compete"],
  ];

const SYMMETRIC = ["SPOUSE", "SISTER_CITY", "SIBLING", "COMPETITOR_OF"];
const SINGLE_VALUED = [
  "PLACE_OF_BIRTH",
  "PLACE_OF_DEATH",
  "DATE_OF_BIRTH",
  "DATE_OF_DEATH",
  "INCEPTION",
  "DISSOLVED",
  "HEADQUARTERS_LOCATION",
  "CAPITAL",
];

/** Properties that say the same as another with the ends swapped. Only that other one is learnt and stored. */
const INVERSE_PROPERTIES: ReadonlyMap<string, string> = new Map([
  ["P150", "P131"], // contains administrative territorial entity
  ["P527", "P361"], // has part
  ["P355", "P749"], // subsidiary
  ["P156", "P155"], // followed by
  ["P1366", "P1365"], // replaced by
  ["P1376", "P36"], // capital of
  ["P1344", "P710"], // participant of
  ["P22", "P40"], // father
  ["P25", "P40"], // mother
]);

const typesOf = (initials: string) => Array.from(initials, (initial) => TYPES[initial as keyof typeof TYPES]);

export const WIKIDATA_RELATIONS: readonly Relation[] = RELATIONS.map(
  ([name, property, subjects, objects, description]) => ({
    name,
    ...(property && { property }),
    description: `${description}.`,
    subjectTypes: typesOf(subjects),
    objectTypes: typesOf(objects),
    ...(SYMMETRIC.includes(name) && { symmetric: true }),
    ...(SINGLE_VALUED.includes(name) && { singleValued: true }),
  }),
);

const BY_PROPERTY = new Map(WIKIDATA_RELATIONS.map(({ property, name }) => [property, name]));

/** A property between two ends, as it is learnt and stored. One that has no name here keeps its id. */
export function wikidataFact<End>(
  subject: End,
  property: string,
  object: End,
): { subject: End; relation: string; object: End } {
  const inverse = INVERSE_PROPERTIES.get(property);
  return inverse
    ? wikidataFact(object, inverse, subject)
    : { subject, relation: BY_PROPERTY.get(property) ?? property, object };
}
