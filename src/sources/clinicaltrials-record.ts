import { z } from "zod";
import { type Citation, type Evidence, linkTo } from "../domain/evidence.js";
import type { Registration } from "../domain/trial.js";
import { compact, unlessEmpty } from "../formats/compact.js";
import { describePostedResults, readPostedResults } from "./clinicaltrials-results.js";
import { Count, listOf, maybe, section, Text } from "./lenient.js";

/** The registry's names for what `StudySchema` reads. A whole study can be hundreds of kilobytes. */
export const STUDY_FIELDS = `NCTId BriefTitle OfficialTitle Acronym OverallStatus WhyStopped StartDate
  StudyType Phase DesignAllocation DesignMasking EnrollmentCount EnrollmentType Condition BriefSummary HasResults
  protocolSection.statusModule.primaryCompletionDateStruct protocolSection.statusModule.completionDateStruct
  protocolSection.armsInterventionsModule protocolSection.outcomesModule.primaryOutcomes
  protocolSection.referencesModule.references protocolSection.sponsorCollaboratorsModule
  protocolSection.contactsLocationsModule.overallOfficials derivedSection.conditionBrowseModule.meshes`.split(/\s+/);

const text = maybe(Text);
/** Long text is Markdown, in which signs are escaped: "\<18 years". */
const Prose = Text.transform((markdown) => markdown.replace(/\\([!-/:-@[-`{-~])/g, "$1").replace(/\s+/g, " "));
const prose = maybe(Prose);

const StudySchema = z.object({
  // Strict, since a garbled value would read as "no results posted".
  hasResults: z.boolean().optional(),
  derivedSection: section({ conditionBrowseModule: section({ meshes: listOf(z.object({ term: Text })) }) }),
  protocolSection: z.object({
    identificationModule: z.object({ nctId: Text, briefTitle: prose, officialTitle: prose, acronym: text }),
    statusModule: section({
      overallStatus: text,
      whyStopped: prose,
      startDateStruct: section({ date: text }),
      primaryCompletionDateStruct: section({ date: text, type: text }),
      completionDateStruct: section({ date: text }),
    }),
    designModule: section({
      studyType: text,
      phases: listOf(Text),
      designInfo: section({ allocation: text, maskingInfo: section({ masking: text }) }),
      enrollmentInfo: section({ count: maybe(Count), type: text }),
    }),
    conditionsModule: section({ conditions: listOf(Text) }),
    armsInterventionsModule: section({
      armGroups: listOf(z.object({ label: Text, type: text, interventionNames: listOf(Text) })),
      interventions: listOf(z.object({ name: Text, otherNames: listOf(Text), armGroupLabels: listOf(Text) })),
    }),
    outcomesModule: section({ primaryOutcomes: listOf(z.object({ measure: Prose, timeFrame: prose })) }),
    referencesModule: section({ references: listOf(z.object({ pmid: Text, type: text })) }),
    contactsLocationsModule: section({ overallOfficials: listOf(z.object({ name: Text })) }),
    descriptionModule: section({ briefSummary: prose }),
    sponsorCollaboratorsModule: section({
      leadSponsor: section({ name: text }),
      responsibleParty: section({ investigatorFullName: text }),
    }),
  }),
});
type Study = z.infer<typeof StudySchema>;

/** Undefined for a study with no NCT number. */
export function readStudy(raw: unknown): Evidence | undefined {
  const study = StudySchema.safeParse(raw).data;
  if (!study) return undefined;
  const { nctId, briefTitle, officialTitle } = study.protocolSection.identificationModule;
  const sponsor = study.protocolSection.sponsorCollaboratorsModule?.leadSponsor?.name;
  const registration = registrationOf(study);
  const citation: Citation = compact({
    source: "clinicaltrials",
    title: briefTitle ?? officialTitle ?? nctId,
    date: registration.startDate,
    authors: sponsor ? [sponsor] : [],
    nctId,
  });
  citation.url = linkTo({ citation, registration });
  return { id: `nct:${nctId}`, content: contentOf(study, registration), citation, retracted: false, registration };
}

/** As `readStudy`, with the posted results in the registration and, as lines to quote, in the content. */
export function readStudyWithResults(raw: unknown): Evidence | undefined {
  const record = readStudy(raw);
  const results = readPostedResults(raw);
  if (!record?.registration || !results) return record;
  const content = `${record.content}\n${describePostedResults(results)}`;
  return { ...record, content, registration: { ...record.registration, results } };
}

function registrationOf({ protocolSection: protocol, derivedSection, hasResults = false }: Study): Registration {
  const { statusModule: status, designModule: design } = protocol;
  const aliased = protocol.armsInterventionsModule?.interventions.filter(({ otherNames }) => otherNames.length > 0);
  const investigators = [
    protocol.contactsLocationsModule?.overallOfficials.map(({ name }) => name) ?? [],
    protocol.sponsorCollaboratorsModule?.responsibleParty?.investigatorFullName ?? [],
  ].flat();
  return compact({
    status: status?.overallStatus ?? "UNKNOWN",
    whyStopped: status?.whyStopped,
    studyType: design?.studyType,
    phases: unlessEmpty(design?.phases ?? []),
    allocation: design?.designInfo?.allocation,
    masking: design?.designInfo?.maskingInfo?.masking,
    acronym: protocol.identificationModule.acronym,
    enrollment: design?.enrollmentInfo?.count,
    enrollmentType: design?.enrollmentInfo?.type,
    startDate: status?.startDateStruct?.date,
    primaryCompletionDate: status?.primaryCompletionDateStruct?.date,
    conditions: protocol.conditionsModule?.conditions ?? [],
    interventions: protocol.armsInterventionsModule?.interventions.map(({ name }) => name) ?? [],
    hasResults,
    primaryCompletionType: status?.primaryCompletionDateStruct?.type,
    completionDate: status?.completionDateStruct?.date,
    officialTitle: protocol.identificationModule.officialTitle,
    conditionHeadings: unlessEmpty(derivedSection?.conditionBrowseModule?.meshes.map(({ term }) => term) ?? []),
    otherNames: aliased?.length ? Object.fromEntries(aliased.map((each) => [each.name, each.otherNames])) : undefined,
    arms: unlessEmpty(armsOf(protocol)),
    primaryOutcomes: unlessEmpty(protocol.outcomesModule?.primaryOutcomes.map((outcome) => compact(outcome)) ?? []),
    investigators: unlessEmpty(investigators),
    references: unlessEmpty(protocol.referencesModule?.references.map((reference) => compact(reference)) ?? []),
  });
}

/** The registry links arms and interventions from both sides. An arm writes "Drug: Aspirin" for "Aspirin". */
function armsOf({ armsInterventionsModule: module }: Study["protocolSection"]): NonNullable<Registration["arms"]> {
  if (!module) return [];
  return module.armGroups.map(({ label, type, interventionNames }) => {
    const listed = interventionNames.map((name) => name.replace(/^[A-Za-z_ ]+: /, ""));
    const linked = module.interventions.filter(({ armGroupLabels }) => armGroupLabels.includes(label));
    return compact({ label, type, interventions: [...new Set([...listed, ...linked.map(({ name }) => name)])] });
  });
}

function contentOf({ protocolSection: protocol }: Study, { conditions, status, whyStopped }: Registration): string {
  const interventions = protocol.armsInterventionsModule?.interventions.map(({ name, otherNames }) =>
    otherNames.length > 0 ? `${name} (${otherNames.join(", ")})` : name,
  );
  return Object.entries({
    SUMMARY: protocol.descriptionModule?.briefSummary,
    CONDITIONS: conditions.join("; "),
    INTERVENTIONS: interventions?.join("; "),
    STATUS: status.charAt(0) + status.slice(1).toLowerCase().replaceAll("_", " "),
    "WHY STOPPED": whyStopped,
  })
    .flatMap(([label, value]) => (value ? `${label}: ${value}` : []))
    .join("\n");
}
