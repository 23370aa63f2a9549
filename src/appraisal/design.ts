import type { Design } from "../domain/report.js";
import type { Registration } from "../domain/trial.js";
import { anyOf, asserted, countMatches, phrases } from "./patterns.js";
import { indexedAs, type Reading, reading, type StudyRecord } from "./record.js";
import type { Subjects } from "./subjects.js";

type Found = Reading<Design> | undefined;

const INDEXED = {
  notice: anyOf("published_erratum retraction_(?:of_publication|notice) expression_of_concern news"),
  opinion: anyOf("letter comment editorial"),
  protocol: anyOf("clinical_trial_protocol"),
  systematic: anyOf("systematic_review (?:network_)?meta_analysis"),
  rct: anyOf("randomi[sz]ed_controlled_trial"),
  trial: anyOf("(?:controlled_|pragmatic_)?clinical_trial(?:,_phase_[iv]+)?"),
  caseReport: anyOf("case_reports?"),
  review: anyOf("(?:scoping_)?review(?:_article)? (?:practice_)?guideline"),
  observational: anyOf("observational_study (?:cohort|case_control|cross_sectional|retrospective)_studies"),
};

const OPINION_TITLE =
  phrases(`^\\W?(?:comments?|commentary)(?:_on|:) ^\\W?(?:re|editorial|erratum|corrigendum|correction|retraction):
  ^\\W?(?:reply|correction|erratum)_to ^\\W?letter_(?:to|by|regarding) authors?'?s?'?_reply`);
const PROTOCOL_TITLE =
  phrases(`(?:study|trial|review|research)_protocol protocol_(?:for|of)_(?:an?|the)_.{0,120}(?:trial|study|review|analysis)
  (?::_|:_a_)protocol \\(protocol rationale,?_(?:and_)?(?:study_|trial_)?design design,?_(?:and_)?(?:rationale|methods) statistical_analysis_plan`);
const PLANNED = phrases(
  `will_(?:be_\\w+(?:ed|en)|receive|undergo|recruit|enrol+|include|compare|assess|evaluate|conduct|randomi[sz]e|search|use|test|complete)`,
);
const WILL_ENROL = phrases("will_be_(?:randomi[sz]ed|randomly|recruited|enrolled)");
const SYSTEMATIC = phrases(
  `systematic(?:ally)?_(?:\\w+_)?(?:review(?:ed)?|search(?:ed)?|overview) meta_?analy(?:sis|tic|[sz]ed) umbrella_review prisma`,
);
const DID_SYSTEMATIC = phrases(`systematic_review_(?:\\S+_){0,6}was_(?:conducted|performed|undertaken)
  we_(?:conducted|performed|did|undertook)_a_systematic_review`);
const SYSTEMATIC_TITLE = phrases(
  `systematic_(?:\\w+_){0,2}(?:reviews?|overview) meta_?analys[ie]s umbrella_review cochrane_review`,
);
const DATABASE = phrases(
  "medline pubmed embase cochrane cinahl psyc(?:info|lit) scopus web_of_science lilacs databases",
);
const SELECTS_STUDIES =
  phrases(`(?:studies|trials|rcts|articles)_(?:\\S+_){0,5}(?:were_(?:included|eligible|identified|selected|pooled)|met)
  (?:included|identified|pooled|eligible)_(?:\\S+_){0,4}(?:studies|trials|rcts) (?:two|review)_(?:authors|reviewers) risk_of_bias randomi[sz]ed_(?:\\S+_){0,3}trials`);
const REVIEW =
  phrases(`(?:this|present|our)_(?:(?!retrospective|chart)\\w+_){0,2}(?:review|overview|chapter) we_(?:\\w+_)?(?:review|discuss|summari[sz]e)
  (?:article|paper)_(?:\\w+_)?(?:reviews|discusses|summari[sz]es) (?:is|are)_(?:\\w+_)?(?:reviewed|summari[sz]ed)`);
const REVIEW_TITLE = phrases(
  `(?<!(?:chart|record|case|retrospective|year)_)review overview an_update guidelines?_(?:for|on) consensus_statement
  (?:use|practice|consensus|expert|treatment)_recommendations(?=\\W*$|:|_(?:for|on|from|of)) ^recommendations_(?:for|on|from|of) (?:position|recommendation)_(?:statement|paper)`,
);
const ENROLS = phrases("(?:patients|participants|subjects)_were_(?:enrolled|recruited|randomly|randomi[sz]ed)");
const OWN_WORK = phrases("we our were (?:this|present)_(?:study|trial)");
const CASE_TITLE = phrases(
  `case_reports? (?:a|two|three|rare|unusual)_cases?_(?:of|with) report_of_(?:an?|one|two|three|[1-3])_(?:\\w+_)?cases? in_an?_(?:\\S+_){0,2}(?:patient|child|infant|woman|man|boy|girl)(?!_\\w*(?:cohort|population|model|sample|group|registry|setting))`,
);
const CASE =
  phrases(`(?:this|a)_case_report (?:reports?|describes?|presents?)_(?:here_|on_)?(?:(?:an?|the)_(?:\\S+_){0,6}(?:case|patient)|(?:two|three|[23])_(?:\\w+_)?(?:cases|patients))
  (?:reports?|describes?|presents?)_(?:here_|on_)?(?:an?|the|two)_(?:\\S+_){0,3}(?:man|woman|boy|girl|child|infant|siblings|family)
  an?_\\S{1,15}_(?:year|yr|month|week|day)s?_old cases?_(?:is|are)_(?:reported|presented|described) (?:a|this)_case_of (?:our|this)_patient(?!_(?:population|group|cohort|sample|series))
  (?:patient|man|woman|boy|girl|child|infant)_(?:\\S+_){0,12}is_(?:reported|presented|described) (?<![^\\n])an?_(?:\\w+_)?(?:patient|man|woman|boy|girl)_(?:with|who|developed|presented) the_patient_(?:was|had|died|underwent|developed|presented)`);
const RANDOMISED = phrases(`randomi[sz](?:ed|ation)(?!,?_(?:\\S+_){0,3}(?:trials|studies))(?<!mendelian_\\w+) RCT
  randomly_(?:\\w+_)?(?:assigned|allocated|divided|allotted|distributed|received?|treated|given|administered|placed|split|separated|grouped|to)
  (?:assigned|allocated|divided|allotted)_(?:\\S+_){0,2}(?:randomly|at_random) random_(?:order|assignment|allocation|sequence)`);
const CONTROLLED = phrases("placebo cross_?over parallel multicent\\w+");
const DOUBLE_BLIND = phrases(`double_(?:blind(?:ed)?|masked)(?!,?_(?:\\S+_){0,3}(?:trials|studies))`);
const NOT_RANDOMISED = phrases(
  `(?:non_?|not_|quasi_?|pseudo_?)random(?:i[sz]ed|ly) single_(?:arm|group) quasi_experimental`,
);
const OBSERVATIONAL =
  phrases(`observational case_control(?:led)? cross_sectional retrospective(?:ly)? cohort_study population_based
  (?:prospective|birth|nationwide)_cohort mendelian_randomi[sz]ation longitudinal_study`);
const TRIAL = phrases(`open_(?:label(?:l?ed)?|trial|study) pilot_trial cross_?over uncontrolled double_blind
  before_and_after_(?:\\w+_)?(?:treatment|therapy|intervention)`);
// Papers about other people's trials use these words too.
const NAMES_A_TRIAL = phrases("phase_(?:[123]|i{1,3})[ab]? (?:clinical|controlled)_trial placebo");
const ALLOCATES = phrases("randomly were_randomi[sz]ed");
const PEOPLE_TOOK_PART =
  phrases(`(?:patients|participants|subjects|volunteers|adults|children|infants|women|men)_(?:\\S+_){0,12}(?:were|received|underwent|took|completed|entered|participated|had)
  (?:enrolled|recruited|treated|studied|included|in|of)_\\d+_(?:\\S+_){0,3}(?:patients|participants|subjects|volunteers|adults|children|infants|women|men)
  we_(?:conducted|performed|did|undertook)_an?_(?:\\S+_){0,6}(?:trial|study) this_(?:\\S+_){0,6}(?:trial|study)_(?:was|enrolled|included)`);
const MODELLED =
  phrases(`(?:markov|(?:micro)?simulation|decision_analytic(?:al)?|state_transition|partitioned_survival|economic|cost_(?:effectiveness|utility)|budget_impact|mathematical|mechanistic)_(?:cohort_)?model(?:s|l?ing)?
  (?:patient_level|discrete_event)_simulation (?:hypothetical|simulated)_cohorts?`);
const OBSERVED = phrases("cohort registry survey(?:ed)? medical_records consecutive_patients questionnaires?");
const TREATED = phrases("(?:were|was)_(?:treated_with|given|administered) received_\\d");

/** The first rule that holds wins, so what a record is (a comment, a plan, a review) comes before what it mentions. */
export function readDesign(record: StudyRecord, subjects: Reading<Subjects> | undefined): Found {
  if (record.registration) return registered(record.registration);
  return notAStudy(record) ?? synthesis(record) ?? preclinical(subjects) ?? clinical(record);
}

function registered({ studyType, allocation }: Registration): Found {
  if (allocation === "RANDOMIZED") return reading("rct", `Allocation: ${allocation}`);
  if (studyType === "OBSERVATIONAL") return reading("observational", `Study type: ${studyType}`);
  return reading("non-randomized", allocation && `Allocation: ${allocation}`);
}

function notAStudy(record: StudyRecord): Found {
  const { title, own, sentences } = record;
  // A research letter is indexed with its design as well.
  const reportsStudy =
    !indexedAs(record, /^comment$/i) &&
    [INDEXED.rct, INDEXED.trial, INDEXED.caseReport, INDEXED.systematic].some((type) => indexedAs(record, type));
  const opinion = reportsStudy ? undefined : indexedAs(record, INDEXED.opinion);
  const results = sentences.filter(({ role, text }) => role === "result" && !PLANNED.test(text));
  const plans = countMatches(PLANNED, own) + countMatches(WILL_ENROL, own);
  const onlyPlans = plans > Math.max(1, results.length) && !REVIEW.test(own);
  return (
    reading("other", indexedAs(record, INDEXED.notice) ?? opinion ?? OPINION_TITLE.exec(title)?.[0]) ??
    reading("protocol", indexedAs(record, INDEXED.protocol) ?? PROTOCOL_TITLE.exec(title)?.[0]) ??
    reading("protocol", onlyPlans ? (PLANNED.exec(own) ?? WILL_ENROL.exec(own))?.[0] : undefined)
  );
}

function synthesis(record: StudyRecord): Found {
  const { title, own, all } = record;
  const cochrane = /cochrane database/i.test(record.journal) ? record.journal : undefined;
  const systematic = indexedAs(record, INDEXED.systematic) ?? SYSTEMATIC_TITLE.exec(title)?.[0] ?? cochrane;
  if (systematic) return reading("systematic-review", systematic);
  if (indexedAs(record, INDEXED.rct)) return undefined;
  const oneCase = indexedAs(record, INDEXED.caseReport) ?? CASE_TITLE.exec(title)?.[0] ?? CASE.exec(own)?.[0];
  if (oneCase) return undefined;
  const signs = [asserted(SYSTEMATIC, own), DATABASE.exec(own)?.[0], SELECTS_STUDIES.exec(own)?.[0]].filter(Boolean);
  if (signs.length >= 2 || DID_SYSTEMATIC.test(own)) return reading("systematic-review", signs.join(" … "));
  const reportsTrial = asserted(RANDOMISED, title) ?? ENROLS.exec(own);
  const written = reportsTrial ? undefined : (REVIEW_TITLE.exec(title) ?? REVIEW.exec(all))?.[0];
  return reading("review", indexedAs(record, INDEXED.review) ?? written ?? essay(record));
}

/** Several sentences with no method and no result of their own describe a field, not a study. */
function essay({ sentences, all }: StudyRecord): string | undefined {
  const general = sentences.length >= 4 && sentences.every(({ role }) => role !== "method" && role !== "result");
  return general && !OWN_WORK.test(all) && !CASE.test(all) ? "No methods or results in the abstract" : undefined;
}

function preclinical(subjects: Reading<Subjects> | undefined): Found {
  if (subjects?.value === "animals") return reading("animal", subjects.basis);
  return subjects?.value === "cells" ? reading("in-vitro", subjects.basis) : undefined;
}

function clinical(record: StudyRecord): Found {
  const { title, own, all } = record;
  const denied = NOT_RANDOMISED.exec(own)?.[0];
  const observational = asserted(OBSERVATIONAL, own);
  const randomised = NOT_RANDOMISED.test(title) ? undefined : asserted(RANDOMISED, own);
  return (
    reading("rct", indexedAs(record, INDEXED.rct)) ??
    reading("case-report", indexedAs(record, INDEXED.caseReport) ?? CASE_TITLE.exec(title)?.[0]) ??
    reading("rct", asserted(RANDOMISED, title)) ??
    reading("observational", asserted(OBSERVATIONAL, title)) ??
    // A model borrows its inputs, and with them its words, from trials.
    reading("other", ENROLS.test(own) || ALLOCATES.test(own) ? undefined : MODELLED.exec(own)?.[0]) ??
    reading("rct", randomised) ??
    reading("non-randomized", denied) ??
    // Older trials often leave randomisation unsaid, but a double-blind comparison hardly works without it.
    reading("rct", !observational && CONTROLLED.test(own) ? asserted(DOUBLE_BLIND, own) : undefined) ??
    reading("case-report", CASE.exec(all)?.[0]) ??
    reading("non-randomized", indexedAs(record, INDEXED.trial)) ??
    reading("observational", indexedAs(record, INDEXED.observational) ?? observational) ??
    reading(
      "non-randomized",
      asserted(TRIAL, own) ?? asserted(NAMES_A_TRIAL, PEOPLE_TOOK_PART.test(own) ? own : title),
    ) ??
    reading("observational", OBSERVED.exec(own)?.[0]) ??
    reading("non-randomized", TREATED.exec(own)?.[0])
  );
}
