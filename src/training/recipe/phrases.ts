// Model-written phrases from which training sentences are put together. `@` stands for the other end.

export interface Phrasing {
  /** The kinds of name at the two ends of the phrase: its grammatical subject, and `@`. */
  kinds: [string, string];
  /** The relations that it states. With `<`, the grammatical subject is the relation's object. */
  states: string[];
  /** Relations that it leaves open. */
  allows?: string[];
  /** "base form/inflected form rest", or "is …", "was …" and "has …". */
  verbs: string[];
  /** What the grammatical subject is, as in "Ada Lim, the founder of @,". */
  roles?: string[];
}

const [P, O, L, D] = ["Person", "Organization", "Location", "Date"];
const list = (text: string) => text.split("; ");

export const PHRASINGS: Phrasing[] = [
  {
    kinds: [P, O],
    states: ["<FOUNDED_BY"],
    allows: ["EMPLOYER", "<OWNED_BY"],
    verbs: list(
      "found/founded @; co-found/co-founded @; start/started @; set/set up @; establish/established @; launch/launched @; create/created @",
    ),
    roles: list("the founder of @; a co-founder of @; @'s founder; one of the founders of @"),
  },
  {
    kinds: [O, P],
    states: ["FOUNDED_BY"],
    allows: ["<EMPLOYER", "OWNED_BY"],
    verbs: list(
      "was founded by @; was started by @; was set up by @; was established by @; was co-founded by @",
    ),
    roles: list("a start-up founded by @; the brainchild of @"),
  },
  {
    kinds: [P, O],
    states: ["<CHIEF_EXECUTIVE_OFFICER", "EMPLOYER"],
    verbs: list(
      "is the CEO of @; is chief executive of @; was named CEO of @; become/became chief executive officer of @; take/took over as CEO of @; serve/serves as president and CEO of @; was appointed chief executive at @",
    ),
    roles: list(
      "CEO of @; chief executive officer of @; @'s CEO; @'s chief executive; the @ chief executive",
    ),
  },
  {
    kinds: [O, P],
    states: ["CHIEF_EXECUTIVE_OFFICER", "<EMPLOYER"],
    verbs: list(
      "is led by CEO @; appoint/appointed @ as chief executive; name/named @ its new CEO; is run by chief executive @",
    ),
  },
  {
    kinds: [P, O],
    states: ["EMPLOYER"],
    verbs: list(
      "work/works for @; work/worked at @; join/joined @; join/joined @ as an engineer; is employed by @; was hired by @; spend/spent six years at @; is an analyst at @; take/took a job with @; is the chief financial officer of @; head/heads sales at @",
    ),
    roles: list(
      "an engineer at @; a spokesperson for @; a senior analyst with @; @'s head of research; a vice president at @; the finance director of @; an employee of @",
    ),
  },
  {
    kinds: [O, P],
    states: ["<EMPLOYER"],
    verbs: list("hire/hired @; employ/employs @; recruit/recruited @ as a designer"),
  },
  {
    kinds: [P, "School"],
    states: ["EMPLOYER"],
    verbs: list("teach/teaches at @; is a professor at @; lecture/lectured in history at @; work/works at @"),
    roles: list("a professor at @; a researcher at @"),
  },
  {
    kinds: [P, "School"],
    states: ["EDUCATED_AT"],
    verbs: list(
      "study/studied at @; study/studied law at @; graduate/graduated from @; attend/attended @; earn/earned a degree from @; was educated at @; hold/holds a doctorate from @",
    ),
    roles: list("a graduate of @; a student at @"),
  },
  {
    kinds: [O, L],
    states: ["HEADQUARTERS_LOCATION"],
    allows: ["LOCATED_IN", "COUNTRY"],
    verbs: list(
      "is based in @; is headquartered in @; have/has its headquarters in @; move/moved its head office to @; have/has its registered office in @",
    ),
    roles: list("a retailer based in @; the @-based manufacturer; a software firm headquartered in @"),
  },
  {
    kinds: [O, O],
    states: ["PARENT_ORGANIZATION"],
    allows: ["OWNED_BY", "PART_OF"],
    verbs: list(
      "is a subsidiary of @; is a unit of @; is a division of @; operate/operates as a wholly owned subsidiary of @",
    ),
    roles: list("a subsidiary of @; a unit of @; the logistics arm of @; @'s subsidiary"),
  },
  {
    kinds: [O, O],
    states: ["<PARENT_ORGANIZATION"],
    allows: ["<OWNED_BY", "<PART_OF"],
    verbs: list(
      "is the parent company of @; is the holding company for @; operate/operates through its subsidiary @",
    ),
    roles: list("the parent of @; @'s parent company"),
  },
  {
    kinds: [O, O],
    states: ["OWNED_BY"],
    allows: ["PARENT_ORGANIZATION"],
    verbs: list("is owned by @; is controlled by @; belong/belongs to @; is majority-owned by @"),
  },
  {
    kinds: [O, O],
    states: ["<OWNED_BY"],
    allows: ["<PARENT_ORGANIZATION"],
    verbs: list("own/owns @; hold/holds a majority stake in @"),
    roles: list("the owner of @"),
  },
  {
    kinds: [P, O],
    states: ["<OWNED_BY"],
    verbs: list("own/owns @; is the largest shareholder of @"),
    roles: list("the owner of @"),
  },
  {
    kinds: [O, O],
    states: ["<ACQUIRED_BY"],
    allows: ["<OWNED_BY", "<PARENT_ORGANIZATION"],
    verbs: list(
      "acquire/acquired @; buy/bought @; take/took over @; purchase/purchased @; complete/completed the acquisition of @; snap/snapped up @",
    ),
  },
  {
    kinds: [O, O],
    states: ["ACQUIRED_BY"],
    allows: ["OWNED_BY", "PARENT_ORGANIZATION"],
    verbs: list("was acquired by @; was bought by @; was sold to @; was taken over by @"),
  },
  {
    kinds: [O, O],
    states: ["COMPETITOR_OF"],
    verbs: list(
      "compete/competes with @; compete/competes against @; is a rival of @; face/faces competition from @; lose/lost customers to its rival @",
    ),
    roles: list("a competitor of @; @'s main rival; a rival to @"),
  },
  {
    kinds: [O, "Product"],
    states: ["PRODUCT_OR_MATERIAL_PRODUCED"],
    allows: ["<MANUFACTURER", "<DEVELOPER", "<OWNED_BY"],
    verbs: list(
      "make/makes the @; manufacture/manufactures the @; launch/launched its new product, the @; produce/produces @; unveil/unveiled the @ phone; develop/developed the @ app",
    ),
    roles: list("the maker of @; the company behind the @"),
  },
  {
    kinds: [O, D],
    states: ["INCEPTION"],
    verbs: list("was founded in @; was established in @; was incorporated in @"),
  },
  {
    kinds: [P, L],
    states: ["PLACE_OF_BIRTH"],
    allows: ["COUNTRY_OF_CITIZENSHIP"],
    verbs: list("was born in @; was born and raised in @"),
    roles: list("a native of @"),
  },
  { kinds: [P, L], states: ["PLACE_OF_DEATH"], verbs: list("die/died in @; pass/passed away in @") },
  {
    kinds: [P, L],
    states: ["RESIDENCE"],
    verbs: list("live/lives in @; live/lived in @; settle/settled in @"),
    roles: list("a resident of @"),
  },
  { kinds: [P, D], states: ["DATE_OF_BIRTH"], verbs: list("was born in @") },
  {
    kinds: [P, P],
    states: ["SPOUSE"],
    verbs: list("marry/married @; is married to @; wed/wed @"),
    roles: list("the wife of @; the husband of @"),
  },
  {
    kinds: [P, P],
    states: ["<CHILD"],
    verbs: list("is the son of @; is the daughter of @"),
    roles: list("a son of @; @'s daughter"),
  },
  { kinds: [P, P], states: ["CHILD"], verbs: list("is the father of @; is the mother of @") },
  {
    kinds: [P, P],
    states: ["SIBLING"],
    verbs: list("is the brother of @; is a sister of @"),
    roles: list("@'s younger brother"),
  },
  {
    kinds: [P, O],
    states: ["<CHAIRPERSON"],
    allows: ["EMPLOYER", "MEMBER_OF"],
    verbs: list("chair/chairs @; is chairman of @"),
    roles: list("the chair of @"),
  },
];

/** Phrases that put two names side by side and state nothing that the ontology has. */
export const MERE_MEETINGS: Phrasing[] = [
  {
    kinds: [P, O],
    states: [],
    verbs: list(
      "sue/sued @; praise/praised @; write/wrote an article about @; complain/complained to @; visit/visited @; apply/applied for a job at @; turn/turned down an offer from @; attack/attacked the policies of @; order/ordered a desk from @; give/gave an interview about @; accuse/accused @ of fraud; protest/protested against @",
    ),
    roles: list("a critic of @; a customer of @"),
  },
  {
    kinds: [P, L],
    states: [],
    verbs: list(
      "visit/visited @; fly/flew to @; speak/spoke at a conference in @; spend/spent a weekend in @; write/wrote about @; was photographed in @; dream/dreamed of @",
    ),
  },
  {
    kinds: [P, P],
    states: [],
    verbs: list(
      "meet/met @; interview/interviewed @; thank/thanked @; argue/argued with @; have/had lunch with @; defeat/defeated @; write/wrote to @; attend/attended the wedding of @",
    ),
    roles: list("a friend of @; a neighbour of @"),
  },
  {
    kinds: [O, O],
    states: [],
    verbs: list(
      "sue/sued @; sign/signed a supply contract with @; is a customer of @; partner/partnered with @; was mentioned alongside @; pay/paid a fee to @; make/made a failed bid for @",
    ),
    roles: list("a supplier to @"),
  },
  {
    kinds: [O, L],
    states: [],
    verbs: list(
      "export/exports to @; hold/held a conference in @; sell/sells most of its goods in @; was fined in @; sponsor/sponsored a race in @",
    ),
  },
  {
    kinds: [O, P],
    states: [],
    verbs: list(
      "sue/sued @; apologise/apologised to @; reject/rejected a complaint from @; was criticised by @",
    ),
  },
  {
    kinds: [P, "School"],
    states: [],
    verbs: list("give/gave a talk at @; was rejected by @; donate/donated books to @"),
  },
];

/** `%` is a statement, which these leave a fact. */
export const ASSERTIONS = list(
  "%.; %.; %.; %.; Last year %.; According to the filing, %.; Records show that %.; As expected, %.; It is no secret that %.; %, the report said.; Although few noticed, %.; %, but that is not the whole story.; Nobody doubts that %.; The minutes confirm that %.",
);

/** These do not. */
export const DOUBTS = list(
  "It is not true that %.; Nobody knows whether %.; It is unclear whether %.; There is no evidence that %.; A spokesman denied that %.; Reports that % are false.; Suppose that %.; Imagine that %.; A reporter asked whether %.; Is it true that %?; It was wrongly reported that %.; We could not confirm that %.; Some wonder if %.; The claim that % turned out to be untrue.; What if %?; Rumours that % were dismissed.; I doubt that %.",
);

/** These go before a verb's base form, and make it no fact. */
export const MODALS = list(
  "might; may; could; would; plans to; hopes to; wants to; refused to; failed to; declined to; is expected to; will not; is unlikely to; intends to; tried and failed to; decided not to; should; has no plans to; is said to want to",
);

export const OUTCOMES = list(
  "things would be different; nobody would be surprised; the story would have ended there; we would know by now; prices would rise",
);
export const REMARKS = list(
  "declined to comment; said on Monday that demand was strong; did not reply to questions; was not available; issued a statement; has not changed course; had a difficult year; expects better results",
);
