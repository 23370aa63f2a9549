import { type Registration, RUNNING_STATUSES } from "../domain/trial.js";

export function enrolledNobody({ status, enrollment, enrollmentType }: Registration): boolean {
  return status === "WITHDRAWN" || (enrollment === 0 && enrollmentType === "ACTUAL");
}

/** A running trial's planned date may slip; only an actual one shows that it got there. */
export function hasEnded(registration: Registration): boolean {
  const { status, primaryCompletionType } = registration;
  return !enrolledNobody(registration) && (!RUNNING_STATUSES.includes(status) || primaryCompletionType === "ACTUAL");
}

export function endDateOf({ primaryCompletionDate, completionDate }: Registration): string | undefined {
  return primaryCompletionDate ?? completionDate;
}

/** Whether primary completion was over a year before `now`. A month or a year alone is read as its last day. */
export function isDue(registration: Registration, now: string): boolean {
  const date = endDateOf(registration);
  if (!date || !hasEnded(registration)) return false;
  const yearAgo = `${Number(now.slice(0, 4)) - 1}${now.slice(4, 10)}`;
  return date + "0000-12-31".slice(date.length) < yearAgo;
}
