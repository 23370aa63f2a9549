// The words in which studies state results. Each pattern matches one whole lower-case word.
const anyOf = (alternatives: string): RegExp => new RegExp(`^(?:${alternatives.trim().split(/\s+/).join("|")})$`);

export const NEGATION = anyOf(`no not non neither nor never none cannot without fail(?:s|ed|ing)? lack(?:s|ed|ing)?
  absence unable unlikely`);

/** Words that say by themselves that nothing differed or nothing worked. */
export const NO_EFFECT = anyOf(`similar(?:ly)? comparable equivalent equal(?:ly)? identical same unchanged unaffected
  unaltered unrelated ineffective ineffectual nonsignificant(?:ly)? insignificant(?:ly)? noninferior negligible futile
  futility indistinguishable`);

export const INCREASE =
  anyOf(`increas(?:e|es|ed|ing) higher highest greater greatest more larger longer rais(?:e|es|ed|ing)
  rise rises rose elevat(?:e|es|ed|ion) enhanc(?:e|es|ed|ing|ement) prolong(?:s|ed|ing|ation)? augment(?:s|ed)? excess
  doubl(?:es|ed) boost(?:s|ed)? promot(?:e|es|ed) extend(?:s|ed)? upregulat(?:e|es|ed|ion)`);

export const DECREASE =
  anyOf(`reduc(?:e|es|ed|ing|tions?) decreas(?:e|es|ed|ing) lower(?:s|ed|ing)? lowest less lesser fewer
  smaller shorter shorten(?:s|ed|ing)? declin(?:e|es|ed) fell drop(?:ped)? diminish(?:es|ed)? attenuat(?:e|es|ed|ing|ion)
  prevent(?:s|ed|ing)? inhibit(?:s|ed)? suppress(?:es|ed)? lessen(?:s|ed)? halv(?:es|ed) slow(?:s|ed|er|ing)
  downregulat(?:e|es|ed|ion) abolish(?:es|ed) eliminat(?:es|ed)`);

export const BETTER = anyOf(`effective(?:ly)? efficacious benefi(?:t|ts|ted|cial) improv(?:e|es|ed|ing|ements?) better
  superior(?:ity)? help(?:s|ed|ful)? useful protect(?:s|ed|ive)? reliev(?:e|es|ed|ing) alleviat(?:e|es|ed|ing)
  ameliorat(?:e|es|ed|ing) favou?rabl[ey] advantages? advantageous successful(?:ly)? outperform(?:s|ed)?`);

export const WORSE = anyOf(`wors(?:e|ens?|ened|ening) inferior harm(?:s|ed|ful)? poorer detrimental deleterious
  exacerbat(?:es|ed) aggravat(?:e|es|ed) impair(?:s|ed) unfavou?rabl[ey] unsafe`);

export const HEDGE = anyOf(`may might could possibl[ey] perhaps probabl[ey] likely appear(?:s|ed)? seem(?:s|ed)?
  suggest(?:s|ed|ing|ive)? potential(?:ly)? trends? tend(?:s|ed|ency)? preliminary`);

// Whether more of a thing is good for a patient.
export const GOOD_THING =
  anyOf(`surviv\\w+ alive relief respon(?:se|ses|ders?|ded) remissions? recover\\w* cur(?:e|es|ed) heal(?:ing|ed)
  resol(?:ution|ved) free freedom quality function\\w* success\\w* efficacy effectiveness satisfaction adherence cessation
  abstinence clearance eradication strength capacity performance cognition uptake retention suppression control
  density hdl fertility discharge safety tolerability accuracy knowledge wellbeing improvement prevention health protection acuity growth
  abilit(?:y|ies) mobility fitness skills? memory compliance attendance coverage awareness confidence quit(?:ting)? endurance`);

export const BAD_THING =
  anyOf(`mortality deaths? di(?:e|ed|ing) fatal\\w* risks? pain\\w* \\w+aches? symptoms? severity recurren\\w+
  relapses? progression events? complications? morbidity hospitali[sz]\\w+ (?:re)?admissions? stay infections? bleed\\w*
  ha?emorrhages? strokes? infarctions? fractures? falls failure disability declines? impairment damage injur\\w+ loss
  adverse toxicit\\w+ nausea vomiting fatigue anxiety depress\\w+ seizures? exacerbations? attacks? cancers? diseases?
  cough\\w* pruritus itch\\w* discomfort distress diarrho?ea constipation dyspno?ea delirium insomnia stress incidence pressure cholesterol ldl hba1c glucose inflammat\\w+ burden costs? need \\w+(?:itis|osis|emia|pathy|oma)`);
