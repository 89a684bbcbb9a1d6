import type { Relation } from "../networks/Ontology.ts";

/** The Wikidata properties of DocRED, named by their English labels. */
const NAMES: Record<string, string> = {
  P6: "HEAD_OF_GOVERNMENT",
  P17: "COUNTRY",
  P19: "PLACE_OF_BIRTH",
  P20: "PLACE_OF_DEATH",
  P26: "SPOUSE",
  P27: "COUNTRY_OF_CITIZENSHIP",
  P30: "CONTINENT",
  P31: "INSTANCE_OF",
  P35: "HEAD_OF_STATE",
  P36: "CAPITAL",
  P37: "OFFICIAL_LANGUAGE",
  P39: "POSITION_HELD",
  P40: "CHILD",
  P50: "AUTHOR",
  P54: "MEMBER_OF_SPORTS_TEAM",
  P57: "DIRECTOR",
  P58: "SCREENWRITER",
  P69: "EDUCATED_AT",
  P86: "COMPOSER",
  P102: "MEMBER_OF_POLITICAL_PARTY",
  P108: "EMPLOYER",
  P112: "FOUNDED_BY",
  P118: "LEAGUE",
  P123: "PUBLISHER",
  P127: "OWNED_BY",
  P131: "LOCATED_IN",
  P136: "GENRE",
  P137: "OPERATOR",
  P140: "RELIGION",
  P155: "FOLLOWS",
  P159: "HEADQUARTERS_LOCATION",
  P161: "CAST_MEMBER",
  P162: "PRODUCER",
  P166: "AWARD_RECEIVED",
  P170: "CREATOR",
  P171: "PARENT_TAXON",
  P172: "ETHNIC_GROUP",
  P175: "PERFORMER",
  P176: "MANUFACTURER",
  P178: "DEVELOPER",
  P179: "SERIES",
  P190: "SISTER_CITY",
  P194: "LEGISLATIVE_BODY",
  P205: "BASIN_COUNTRY",
  P206: "LOCATED_IN_OR_NEXT_TO_BODY_OF_WATER",
  P241: "MILITARY_BRANCH",
  P264: "RECORD_LABEL",
  P272: "PRODUCTION_COMPANY",
  P276: "LOCATION",
  P279: "SUBCLASS_OF",
  P361: "PART_OF",
  P364: "ORIGINAL_LANGUAGE_OF_WORK",
  P400: "PLATFORM",
  P403: "MOUTH_OF_THE_WATERCOURSE",
  P449: "ORIGINAL_NETWORK",
  P463: "MEMBER_OF",
  P488: "CHAIRPERSON",
  P495: "COUNTRY_OF_ORIGIN",
  P551: "RESIDENCE",
  P569: "DATE_OF_BIRTH",
  P570: "DATE_OF_DEATH",
  P571: "INCEPTION",
  P576: "DISSOLVED",
  P577: "PUBLICATION_DATE",
  P580: "START_TIME",
  P582: "END_TIME",
  P585: "POINT_IN_TIME",
  P607: "CONFLICT",
  P674: "CHARACTERS",
  P676: "LYRICS_BY",
  P706: "LOCATED_ON_TERRAIN_FEATURE",
  P710: "PARTICIPANT",
  P737: "INFLUENCED_BY",
  P740: "LOCATION_OF_FORMATION",
  P749: "PARENT_ORGANIZATION",
  P800: "NOTABLE_WORK",
  P807: "SEPARATED_FROM",
  P840: "NARRATIVE_LOCATION",
  P937: "WORK_LOCATION",
  P1001: "APPLIES_TO_JURISDICTION",
  P1056: "PRODUCT_OR_MATERIAL_PRODUCED",
  P1198: "UNEMPLOYMENT_RATE",
  P1336: "TERRITORY_CLAIMED_BY",
  P1365: "REPLACES",
  P1412: "LANGUAGE_SPOKEN",
  P1441: "PRESENT_IN_WORK",
  P3373: "SIBLING",
};

const SYMMETRIC = ["P26", "P190", "P3373"];

/** Properties that say the same as another with the ends swapped. Only that other one is learnt and stored. */
export const INVERSE_PROPERTIES: ReadonlyMap<string, string> = new Map([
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

export const WIKIDATA_RELATIONS: readonly Relation[] = Object.entries(NAMES).map(([property, name]) => ({
  name,
  property,
  ...(SYMMETRIC.includes(property) && { symmetric: true }),
}));
