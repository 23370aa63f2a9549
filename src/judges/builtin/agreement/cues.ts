// The kinds of wording by which a conclusion takes a side. Each is found in lower-case text.
const anyOf = (alternatives: string): RegExp =>
  new RegExp(`\\b(?:${alternatives.trim().split(/\s+/).join("|").replaceAll("_", " ")})\\b`);

export const DENIES = anyOf(`no not neither nor never none cannot fail(?:s|ed)?_to lack(?:s|ed)? absence_of unable
  unlikely un(?:related|affected|changed|altered) (?:non-?|in)significant(?:ly)? ineffective rejected refutes?
  argues?_against (?:casts?|raises?)_(?:\\w+_)?doubts? calls?_into_question failure_(?:of_(?:\\w+_){1,3})?to_(?:find|show|detect|demonstrate)`);

/** Short of a denial, but said to belittle. */
export const BELITTLES =
  anyOf(`poor(?:ly)?(?!_(?:\\w+_)?(?:surviv|prognos|outcome))  little limited(?!_to) weak(?:ly)? minimal(?:ly)?(?!_invasive|_access|_morbid)
  trivial negligible marginal(?:ly)? insufficient(?:ly)? inadequate(?:ly)? inaccurate(?:ly)? unreliable unsuitable
  suboptimal disappointing questionable doubtful erroneous(?:ly)? improper(?:ly)? incorrect(?:ly)? inappropriate(?:ly)?
  unsatisfactory unacceptabl[ey] minority rarely seldom (?:very_)?few (?:minor|small|modest)_(?:\\w+_)?(?:role|importance|impact|contribution|benefit) misleading overrated only_(?:a|partly|partially|\\d+|moderate|modest|slight)\\w*
  low_(?:\\w+_)?(?:value|yield|accuracy|sensitivity|specificity|agreement|awareness|knowledge) (?:is|was|were|are|remains?)_low`);

export const ALIKE = anyOf(`similar(?:ly)? comparabl[ey] equivalent equal(?:ly)? identical same regardless irrespective
  no_matter homogene\\w+ non-?inferior as_(?!well_as)\\w+_as`);

export const UNLIKE = anyOf(`differ(?:s|ed|ing|ent|ently|ences?)? var(?:y|ies|ied|iations?|iability) discrepan\\w+
  discordan\\w+ disagree\\w* divers\\w+ heterogene\\w+ inconsisten\\w+ (?:over|under)-?estimat\\w+`);

export const COMPARES = anyOf("than compared_(?:with|to)");

export const PRAISES = anyOf(`safe(?:ly)? feasib\\w+ effective(?:ly)? efficacious useful helpful valuable reliabl[ey]
  accurate(?:ly)? valid good excellent promising successful(?:ly)? acceptable viable ideal benefi(?:ts?|cial)
  improv(?:es?|ed|ements?) better superior favou?rabl[ey] encouraging suitable well[-_]tolerated`);

export const FINDS = anyOf(`significant(?:ly)? associat(?:ed|ions?) correlat(?:ed|es?|ions?) predict(?:s|ed|ors?|ive)?
  relat(?:ed|ionship) strong(?:ly)? important supports? risk_factors? contribut\\w+ influenc\\w+ affect(?:s|ed)? impact
  increas(?:es?|ed) reduc(?:es?|ed|tion) decreas(?:es?|ed) higher lower greater`);

export const ILL = anyOf(`complications? morbidity mortality adverse harm\\w* toxic\\w* risks? wors\\w+ compromis\\w+
  impair\\w+ unsafe danger\\w* contraindicat\\w+`);

/** That one can do without it. */
export const SPARES = anyOf(`unnecessar\\w+ omit\\w* omission avoid(?:ed)? abandon\\w* selective(?:ly)? re-?evaluat\\w+
  reconsider\\w* revisit\\w* reserved eliminated obviat\\w+ without no_need not_(?:\\w+_){0,2}(?:necessary|needed|required)`);

export const UP = anyOf("increas\\w+ higher greater more longer elevat\\w+ rais(?:es?|ed) prolong\\w*");
export const DOWN = anyOf("decreas\\w+ reduc\\w+ lower(?:s|ed)? less fewer shorter shorten\\w* diminish\\w+");
export const BETTER = anyOf("improv\\w+ better superior benefi\\w+");
export const WORSE = anyOf("wors\\w+ inferior poorer detrimental harmful");

/** The authors say that they cannot tell. */
export const UNDECIDED =
  anyOf(`may_or_may_not inconclusive equivocal (?:is|are|remains?)_(?:\\w+_)?(?:unclear|uncertain|unknown|conflicting|mixed)
  no_(?:\\w+_)?conclusions? (?:cannot|could_not)_(?:be_)?(?:exclude|rule|determine|conclude)d? underpowered
  (?:insufficient|not_enough)_(?:evidence|data)_to (?:evidence|data)_(?:is|are|was|were)_insufficient`);

/** About what is yet to be done, and not about what was found. */
export const LOOKS_AHEAD =
  /\b(?:further|future|more|additional|larger?|prospective|randomi[sz]ed)\b.{0,60}\b(?:stud(?:y|ies)|research|trials?|investigations?|work)\b.{0,80}\b(?:needed|required|warranted|necessary|should|recommended|will)\b|\btrial registration\b/;

// What a question asks, where that changes which wording agrees with it.
export const ASKS = {
  spare: anyOf("omit\\w* avoided unnecessary skipped ineffective useless waste\\w* futile obsolete"),
  need: anyOf(
    "necessary need(?:ed|s)? required? mandatory essential justified warranted indicat(?:ed|ion) worth\\w* routine(?:ly)?",
  ),
  same: anyOf(`same similar equivalent comparable equal(?:ly)? agree\\w* coincide\\w* interchangeabl[ey] uniform\\w*
    as_\\w+_as alternative substitute replace non-?inferior representative reflect`),
  harm: anyOf("contraindicat\\w+ harm\\w* danger\\w* compromis\\w+ unsafe wors\\w+ impair\\w* adverse\\w*"),
  safe: anyOf("safe(?:ly)? feasible possible"),
  sound:
    anyOf(`reliabl[ey] rely accurate(?:ly)? adequate(?:ly)? sufficient enough valid correct(?:ly)? appropriate(?:ly)?
    acceptable aware know`),
};

/** Those who ask in these words mostly doubt it. */
export const SCEPTICAL = anyOf("really always truly actually all every necessary mandatory required needed need");
