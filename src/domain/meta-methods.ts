// Apart from the schemas, so that the command line can list them without loading zod.
export const MEASURES = ["RR", "OR", "RD", "MD", "SMD", "HR"] as const;
export const META_MODELS = ["reml", "dl", "common", "mh", "peto"] as const;
