import { z } from "zod";
import { InputError } from "../../domain/errors.js";
import { type DiseaseTargets, DiseaseTargetsSchema, NamedSchema } from "../../domain/repurposing.js";
import { diseasesMeant } from "../../repurposing/names.js";
import type { Database } from "./ask-database.js";

const DISEASE_ID = /^(EFO|MONDO|Orphanet|HP|DOID|OTAR|NCIT)[_:](C?\d+)$/i;

/** As Open Targets spells it, if the text is an id. */
export function asDiseaseId(text: string): string | undefined {
  const [, ontology, number] = DISEASE_ID.exec(text.toUpperCase()) ?? [];
  return ontology && `${ontology.replace("ORPHANET", "Orphanet")}_${number}`;
}

/** Undefined if the database failed or does not know the name. */
export async function findDisease(typed: string, { ask, source }: Database): Promise<DiseaseTargets | undefined> {
  let id = asDiseaseId(typed);
  if (!id) {
    const hits = await ask(`disease "${typed}"`, z.array(NamedSchema), (options) =>
      source.find(typed, "disease", options),
    );
    const meant = diseasesMeant(typed, hits ?? []);
    if (meant.length > 1) {
      const choices = meant.map((hit) => `\n  ${hit.id}  ${hit.name}`).join("");
      throw new InputError(`"${typed}" could mean several diseases. Give one of these names or ids:${choices}`);
    }
    id = meant[0]?.id;
  }
  const found = id;
  if (!found) return undefined;
  const disease = await ask(`targets of ${found}`, DiseaseTargetsSchema.nullable(), (options) =>
    source.targetsOf(found, options),
  );
  if (disease === null && asDiseaseId(typed)) {
    throw new InputError(`Open Targets has no disease with the id ${found}. Check the id, or give the disease's name.`);
  }
  return disease ?? undefined;
}
