import { z } from "zod";
import { type Citation, type Evidence, linkTo } from "../domain/evidence.js";
import type { Registration } from "../domain/trial.js";
import { compact, unlessEmpty } from "../formats/compact.js";
import { Count, listOf, maybe, section, Text } from "./lenient.js";

/** The registry's names for what `StudySchema` reads. A whole study can be hundreds of kilobytes. */
export const STUDY_FIELDS = `NCTId BriefTitle OfficialTitle Acronym OverallStatus WhyStopped StartDate
  PrimaryCompletionDate StudyType Phase DesignAllocation DesignMasking EnrollmentCount EnrollmentType Condition
  InterventionName InterventionOtherName BriefSummary LeadSponsorName HasResults`.split(/\s+/);

const text = maybe(Text);
/** Long text is Markdown, in which signs are escaped: "\<18 years". */
const prose = maybe(Text.transform((markdown) => markdown.replace(/\\([!-/:-@[-`{-~])/g, "$1").replace(/\s+/g, " ")));

const StudySchema = z.object({
  hasResults: maybe(z.boolean()),
  protocolSection: z.object({
    identificationModule: z.object({ nctId: Text, briefTitle: prose, officialTitle: prose, acronym: text }),
    statusModule: section({
      overallStatus: text,
      whyStopped: prose,
      startDateStruct: section({ date: text }),
      primaryCompletionDateStruct: section({ date: text }),
    }),
    designModule: section({
      studyType: text,
      phases: listOf(Text),
      designInfo: section({ allocation: text, maskingInfo: section({ masking: text }) }),
      enrollmentInfo: section({ count: maybe(Count), type: text }),
    }),
    conditionsModule: section({ conditions: listOf(Text) }),
    armsInterventionsModule: section({ interventions: listOf(z.object({ name: Text, otherNames: listOf(Text) })) }),
    descriptionModule: section({ briefSummary: prose }),
    sponsorCollaboratorsModule: section({ leadSponsor: section({ name: text }) }),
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

function registrationOf({ protocolSection: protocol, hasResults = false }: Study): Registration {
  const { statusModule: status, designModule: design } = protocol;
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
