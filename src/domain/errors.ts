/** The base of every error that this package throws on purpose. Its message names the cause and holds no key. */
export class DeepCriticalError extends Error {
  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = new.target.name;
  }
}

/** A source failed. Never used for "nothing matched", which is an empty list. */
export class SearchError extends DeepCriticalError {}

/** A source still refused for too many requests after the retries. */
export class RateLimitError extends SearchError {}

/** A model could not be reached, refused the call or gave an unusable reply. */
export class JudgeError extends DeepCriticalError {}

/** A model refused its key or has no credit left, so another call would fail too. */
export class ModelRefusedError extends JudgeError {}

/** A setting is wrong or missing. The message says which one to change. */
export class ConfigurationError extends DeepCriticalError {}

/** A question, an argument or a file cannot be used. The message says how to mend it. */
export class InputError extends ConfigurationError {}

/** There is no run with the id that was given. */
export class UnknownRunError extends InputError {}

/** The reason for aborting a run that its user no longer wants, as against one that a shutdown cuts short. */
export class RunCancelled extends DeepCriticalError {}

/** The reason for stopping a run with nothing more saved, so that another process can go on with it. */
export class RunHandedBack extends DeepCriticalError {
  constructor(message = "The run was handed back.", options?: ErrorOptions) {
    super(message, options);
  }
}

/** Another process is working on the run. */
export class RunElsewhereError extends DeepCriticalError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
