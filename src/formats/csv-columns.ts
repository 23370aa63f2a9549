const names = (list: string): string[] => list.split(/\s+/);

/** What databases and people call each field, the best column first, without case, spaces or punctuation. */
export const COLUMNS = {
  title: names(`title articletitle documenttitle itemtitle primarytitle studytitle brieftitle papertitle ti
    titleprimary publictitle officialtitle scientifictitle originaltitle`),
  abstract: names("abstract abstractnote abstracttext ab content originalabstract summary"),
  authors: names(`authors author authornames authorfullnames authorsprimary authorshipsauthordisplayname creators
    creator contributors au firstauthor`),
  date: names("date dateofpublication publicationdate pubdate datepublished published"),
  year: names("year publicationyear publishedyear pubyear yearpublished yearofpublication py yr"),
  month: names("month publishedmonth publicationmonth"),
  journal: names(`journal journalbook journaltitle journalname sourcetitle publicationtitle secondarytitle
    containertitle periodical periodicalfull primarylocationsourcedisplayname publication so abbreviatedsourcetitle journalabbreviation`),
  volume: names("volume vol journalvolume bibliovolume vl"),
  issue: names("issue journalissue biblioissue issuenumber number is"),
  pages: names("pages page pagination pagerange"),
  firstPage: names("firstpage pagestart startpage bibliofirstpage"),
  lastPage: names("lastpage pageend endpage bibliolastpage otherpages"),
  articleNumber: names("artno articlenumber"),
  issn: names("issn issns primarylocationsourceissn"),
  doi: names("doi itemdoi digitalobjectidentifier doilink di"),
  pmid: names("pmid pubmedid medlinepmid idspmid"),
  pmcid: names("pmcid"),
  nctId: names("nctid nctnumber nct"),
  trialNumbers: names("trialids clinicaltrialnumbers ctgovid"),
  url: names("url link studyurl embaselink fulltextlink plink"),
  recordId: names("id recordid key eid centralid pui covidence recordnumber refid ut utuniquewosid accessionnumber"),
  publicationTypes: names("publicationtypes documenttype publicationtype itemtype doctype"),
  mesh: names("mesh meshterms meshheadings"),
  keywords: names("keywords authorkeywords indexkeywords manualtags automatictags"),
  emtree: names(`emtreedrugindextermsmajorfocus emtreedrugindexterms emtreemedicalindextermsmajorfocus
    emtreemedicalindexterms`),
  retracted: names("retracted isretracted"),
};

const KNOWN = new Set([...Object.values(COLUMNS).flat(), "source", "citation"]);
const TEXTS = new Set([...COLUMNS.title, ...COLUMNS.abstract]);

const keyOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** A title or an abstract and one more known column; `loosely`, any other will do, or none. */
export function isRecordHeader(cells: readonly string[], loosely = false): boolean {
  const keys = cells.map(keyOf);
  const known = new Set(keys.filter((key) => KNOWN.has(key)));
  return keys.some((key) => TEXTS.has(key)) ? known.size >= 2 || (loosely && keys.includes("title")) : false;
}

export type Columns = { labels: string[]; positions: Map<string, number> };

/** Gives a column whose name is blank or used twice a name of its own, so that its cells are not lost. */
export function nameColumns(header: readonly string[]): Columns {
  const positions = new Map<string, number>();
  const labels = header.map((name, at) => {
    if (!positions.has(keyOf(name))) positions.set(keyOf(name), at);
    return name && header.indexOf(name) === at ? name : `${name} column ${at + 1}`.trim();
  });
  return { labels, positions };
}

/** One row's cells by their columns' keys. What is never taken is what `rest` gives. */
export type Cells = {
  has(key: string): boolean;
  peek(keys: readonly string[]): string | undefined;
  /** The first of these cells that holds anything. */
  take(keys: readonly string[]): string | undefined;
  rest(): Record<string, string>;
};

// What R, pandas and Scopus write where they have nothing.
const NOTHING = /^(?:NA|NaN|NULL|\[No (?:abstract|title|author name) available\])$/;

export function cellsOf({ labels, positions }: Columns, cells: readonly string[]): Cells {
  const taken = new Set<number>();
  const find = (keys: readonly string[]): number =>
    keys.map((key) => positions.get(key) ?? -1).find((at) => cells[at] && !NOTHING.test(cells[at])) ?? -1;
  return {
    has: (key) => positions.has(key),
    peek: (keys) => cells[find(keys)],
    take(keys) {
      const at = find(keys);
      taken.add(at);
      return cells[at];
    },
    rest: () =>
      Object.fromEntries(labels.flatMap((label, at) => (cells[at] && !taken.has(at) ? [[label, cells[at]]] : []))),
  };
}
