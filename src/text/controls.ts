/** Names for a comparison group that gets no specific treatment of its own. "Heartburn control" is an outcome. */
export const INACTIVE_CONTROL =
  /\b(?:placebos?|sham|saline|vehicle|controls|(?<!case[ -])control(?= (?:groups?|arms?|patients|subjects|participants|conditions?)\b)|(?<!\b(?!(?:the|an?|and|or|to|with|than|vs|versus|in|for|of|as|from|between|over|on|\w+ed|\d+)\b)\w+[ -])control(?! of\b| rates?\b)|untreated|nothing|wait(?:ing)?[- ]?list|non-?users?|observation alone|(?:usual|standard|routine|conventional|supportive)(?:[- ]of[- ]| medical | )(?:care|treatment|therapy|management|arm|group)|treatment as usual|no (?:\w+ )?(?:treatment|therapy|intervention|prophylaxis|supplement\w*))\b/i;

export function isInactiveControl(text: string): boolean {
  return INACTIVE_CONTROL.test(text) || /^(?:no|not|non|without|standard|usual|routine)\b/i.test(text);
}
