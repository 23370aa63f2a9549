import { z } from "zod";

/** A field that counts as absent when it has another shape than expected. */
export function maybe<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

export function section<Shape extends z.ZodRawShape>(shape: Shape): ReturnType<typeof maybe<z.ZodObject<Shape>>> {
  return maybe(z.object(shape));
}

/** The items that have the expected shape. A lone item counts as a list of one. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .unknown()
    .optional()
    .transform((value) => [value].flat().flatMap((entry) => item.safeParse(entry).data ?? []));
}

/** As `listOf`, for the rows that a reply is about: no list, or one with no readable row, must not pass for "none". */
export function rowsOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.array(z.unknown()).transform((entries, context) => {
    const rows = entries.flatMap((entry) => item.safeParse(entry).data ?? []);
    if (rows.length === 0 && entries.length > 0) context.addIssue("No row could be read.");
    return rows;
  });
}

/** Text that is not blank. Services send numbers now as numbers, now as text. */
export const Text = z.union([z.string().trim().min(1), z.number().transform(String)]);

export const Count = Text.transform(Number).pipe(z.int().min(0));
