import { words } from "../../text/words.js";
import { type Agreement, agree, compareAbstracts, compareAuthors, compareJournals, comparePages } from "./fields.js";
import { DISTINCTIVE_WORDS, type Profile } from "./profile.js";
import { compareTitles, readTitle, surelyDiffer, type TitleMatch } from "./titles.js";

/** What a match rests on. The surest matches are joined first. */
const STRENGTH = { description: 1, place: 2, doi: 3, identifier: 4 } as const;

export type Decision =
  { verdict: "same"; strength: number } | { verdict: "doubtful"; reason: string } | { verdict: "different" };

const same = (strength: number): Decision => ({ verdict: "same", strength });
const doubtful = (reason: string): Decision => ({ verdict: "doubtful", reason });
const DIFFERENT: Decision = { verdict: "different" };

const LONG_TITLE_WORDS = 6;
const FRONT_PAGES = 10;

/** Whether two records are one publication. The order of the two does not matter. */
export function decide(one: Profile, other: Profile): Decision {
  if (one.registration || other.registration) {
    return one.registration === other.registration ? same(STRENGTH.identifier) : DIFFERENT;
  }
  if (identifiersConflict(one, other)) return DIFFERENT;
  if (agree(one.pmid, other.pmid) || agree(one.pmcid, other.pmcid)) return same(STRENGTH.identifier);
  if (agree(one.doi, other.doi)) return decideSharedDoi(one, other, compare(one, other));
  // Most pairs of a crowded block end here: in two places, only the same title can make a match or a doubt.
  if (areInTwoPlaces(one, other) && surelyDiffer(one.title, other.title)) return DIFFERENT;
  return decideByDescription(one, other, compare(one, other));
}

function areInTwoPlaces(one: Profile, other: Profile): boolean {
  if (comparePages(one.pages, other.pages) === false) return true;
  return agree(one.volume, other.volume) === false && !one.meeting && !other.meeting;
}

/** Whether two records must stay apart even though a match of this strength links each to a third. */
export function mustStayApart(one: Profile, other: Profile, strength: number): boolean {
  if (identifiersConflict(one, other)) return true;
  if (strength === STRENGTH.identifier || decide(one, other).verdict === "same") return false;
  const facts = compare(one, other);
  return facts.title === "swapped" || facts.title === "unlike" || Boolean(contradiction(one, other, facts));
}

/** The surest identifier that both have decides: a journal may give one DOI to several papers, or correct a DOI. */
function identifiersConflict(one: Profile, other: Profile): boolean {
  const pmid = agree(one.pmid, other.pmid);
  const othersDiffer = agree(one.doi, other.doi) === false || agree(one.pmcid, other.pmcid) === false;
  return pmid === false || (othersDiffer && (!pmid || compareTitles(one.title, other.title) === "unlike"));
}

type Facts = Record<"authors" | "journal" | "volume" | "issue" | "pages", Agreement> & {
  title: TitleMatch;
  /** In the shorter title. */
  titleWords: number;
  yearsApart?: number;
  /** The same volume and page. */
  place: boolean;
  /** The same range of three pages or more, which no other item of that volume can have. */
  ownPages: boolean;
  abstracts(): Agreement;
};

function compare(one: Profile, other: Profile): Facts {
  const issns = ({ record }: Profile): string[] => record.citation.issn?.replaceAll("-", "").match(/\d{7}[\dX]/g) ?? [];
  const journal = issns(one).some((issn) => issns(other).includes(issn)) || compareJournals(one.journal, other.journal);
  const yearsApart = one.year && other.year ? Math.abs(one.year - other.year) : undefined;
  const pages = comparePages(one.pages, other.pages);
  // Exports often give a supplement's number as the volume. The journal, the year and the page then stand in for it.
  const inOneSupplement = (one.meeting || other.meeting) && journal && yearsApart === 0 && pages;
  const volume = inOneSupplement || agree(one.volume, other.volume);
  const place = Boolean(volume && pages);
  // Some give an article's number as its issue.
  const isNumbered = one.issue === other.pages?.first || other.issue === one.pages?.first;
  const isLong = ({ pages: own }: Profile): boolean => Boolean(own && own.last - own.first >= 2);
  return {
    title: compareTitles(one.title, other.title),
    titleWords: Math.min(one.title.words.length, other.title.words.length),
    authors: compareAuthors(one.authors, other.authors),
    journal,
    issue: agree(one.issue, other.issue) || (isNumbered ? undefined : agree(one.issue, other.issue)),
    volume,
    pages,
    place,
    ownPages: place && isLong(one) && one.pages?.first === other.pages?.first && one.pages?.last === other.pages?.last,
    yearsApart,
    abstracts: () => compareAbstracts(one.record.content, other.record.content),
  };
}

/** A sign that two records with like titles are two publications. */
function contradiction(one: Profile, other: Profile, facts: Facts): string | undefined {
  const about = one.title.about ?? other.title.about;
  if (one.title.about !== other.title.about) return `One may be a ${about} to the other`;
  if (one.preprint !== other.preprint) return "One is a preprint";
  if (agree(one.record.citation.nctId, other.record.citation.nctId) === false) return "The trial numbers differ";
  if ((facts.yearsApart ?? 0) > 1) return "The years differ";
  // A journal goes by many names, in several languages, so the same volume of the same year outweighs its name.
  if (facts.journal === false && !facts.place && !(facts.volume && facts.yearsApart === 0))
    return "The journals differ";
  if (facts.volume === false) return "The volumes differ";
  if (facts.pages === false && !isPrintedTwice(one, other, facts)) return "The pages differ";
  // Where every issue starts at page 1, a regular column has the same title, author and page each time.
  const pageTells = facts.pages && facts.titleWords >= DISTINCTIVE_WORDS && (one.pages?.first ?? 0) > FRONT_PAGES;
  if (facts.issue === false && !pageTells && !(one.meeting && other.meeting)) return "The issues differ";
  return undefined;
}

/** A book of abstracts may print one twice, as a talk and as a poster. */
function isPrintedTwice(one: Profile, other: Profile, facts: Facts): boolean {
  const { title, titleWords, authors, journal, volume, issue } = facts;
  const areShort = [one, other].every(({ pages }) => pages && pages.last - pages.first <= 1);
  const inOneBook = (one.meeting || other.meeting) && journal && volume && issue !== false;
  return Boolean(
    inOneBook &&
      areShort &&
      authors &&
      title === "same" &&
      titleWords >= LONG_TITLE_WORDS &&
      facts.abstracts() !== false,
  );
}

/** A supplement's abstracts, or a letter and its reply, may share a DOI, so something else has to agree too. */
function decideSharedDoi(one: Profile, other: Profile, facts: Facts): Decision {
  const { title, authors, pages } = facts;
  const meeting = one.meeting || other.meeting;
  if (one.title.about !== other.title.about && !facts.ownPages) return doubtful("One DOI, but one is about the other");
  if (title === "same" && (authors !== false || (facts.titleWords >= DISTINCTIVE_WORDS && pages !== false))) {
    return same(STRENGTH.doi);
  }
  if (opensWith(one, other) || opensWith(other, one)) return same(STRENGTH.doi);
  if (authors === false || pages === false)
    return meeting ? DIFFERENT : doubtful("One DOI, but other authors or pages");
  if (title === "extended" && (!meeting || facts.ownPages || facts.abstracts())) return same(STRENGTH.doi);
  if (!meeting && (title === "unknown" || title === "similar")) return same(STRENGTH.doi);
  // A translated or corrected title.
  if (authors && (facts.abstracts() || (!meeting && (title === "unlike" || facts.ownPages)))) return same(STRENGTH.doi);
  return meeting && title === "unlike" ? DIFFERENT : doubtful("One DOI, but the titles differ");
}

function decideByDescription(one: Profile, other: Profile, facts: Facts): Decision {
  const { title, titleWords, authors, journal, place, ownPages } = facts;
  if ((facts.yearsApart ?? 0) > 1 && !place) return DIFFERENT;
  const against = contradiction(one, other, facts);
  const distinctive = titleWords >= DISTINCTIVE_WORDS;
  if (!against && authors !== false) {
    if (one.ownId === other.ownId && one.record.citation.title === other.record.citation.title) {
      return same(STRENGTH.description);
    }
    if (place && isSameInOnePlace(one, other, facts)) return same(STRENGTH.place);
    if (title === "same" && isSameWithoutPlace(one, other, facts)) return same(STRENGTH.description);
  }
  if (title === "same" && distinctive && ownPages && journal && !against) return same(STRENGTH.place);

  if (title === "unlike" || title === "unknown")
    return place && authors && ownPages ? doubtful("The titles differ") : DIFFERENT;
  if (title === "same" && (place || (distinctive ? authors !== false : authors && !against))) {
    return doubtful(against ?? (authors === false ? "The authors differ" : "Too little is known to be sure"));
  }
  return authors && !against ? doubtful("The titles differ") : DIFFERENT;
}

function isSameInOnePlace(one: Profile, other: Profile, facts: Facts): boolean {
  const { title, authors, journal, ownPages } = facts;
  const distinctive = facts.titleWords >= DISTINCTIVE_WORDS;
  if (title === "same") return distinctive || Boolean(authors ? journal !== false || ownPages : journal && ownPages);
  if (!authors) return false;
  if (title === "swapped") return ownPages && Boolean(one.title.translated || other.title.translated);
  // One author may have several abstracts on one page.
  if ((one.meeting || other.meeting) && !ownPages) return title !== "unlike" && facts.abstracts() === true;
  if (title === "extended") return ownPages || (facts.titleWords >= 3 && journal !== false);
  return ownPages && (title === "similar" || journal === true);
}

/** For records with the same title, where a volume or the pages are missing. */
function isSameWithoutPlace(one: Profile, other: Profile, facts: Facts): boolean {
  const { titleWords, authors, journal, volume, pages, yearsApart } = facts;
  if (titleWords < DISTINCTIVE_WORDS) {
    return Boolean(authors && journal && yearsApart === 0 && (pages || facts.abstracts()));
  }
  const abstracts = facts.abstracts();
  if (abstracts === false && !(journal && (volume || pages))) return false;
  // With no journal to go by, a meeting's abstract cannot be told from the paper that followed it.
  if (!journal && one.meeting !== other.meeting && !abstracts) return false;
  if (yearsApart === 1)
    return Boolean(authors && journal && (volume || isEarlyView(one, other) || isEarlyView(other, one)));
  if (abstracts || namesInText(one, other) || namesInText(other, one)) return true;
  if (authors) return yearsApart === 0 || Boolean(journal) || titleWords >= LONG_TITLE_WORDS;
  return Boolean(journal && yearsApart === 0 && (titleWords >= LONG_TITLE_WORDS || pages));
}

/** Online one year, and in a volume the next. An update of a review, in contrast, has a place of its own. */
function isEarlyView(early: Profile, printed: Profile): boolean {
  const unplaced = !early.volume && !early.issue && (early.pages?.first ?? 1) === 1;
  const later = (printed.year ?? 0) > (early.year ?? 0);
  return unplaced && later && Boolean(printed.volume) && early.title.words.length >= LONG_TITLE_WORDS;
}

const openingOf = ({ record }: Profile): string => record.passages?.[0]?.text.slice(0, 900) ?? "";

/** A PDF's own account of its title is a guess, but its first page has the real one. */
function opensWith(fullText: Profile, { title }: Profile): boolean {
  return title.words.length >= DISTINCTIVE_WORDS && readTitle(openingOf(fullText)).letters.includes(title.letters);
}

function namesInText(fullText: Profile, { authors: [first] }: Profile): boolean {
  const opening = words(openingOf(fullText));
  return Boolean(first?.every((name) => opening.includes(name)));
}
