const CREDENTIAL_IN_URL = /(\b(?:api[_-]?key|key|token|access_token)=)[^\s&"']+|(:\/\/)[^\s/@]+(?=@)/gi;

/** Blanks the given secrets, plain or URL-encoded, and anything that sits in an address as a credential. */
export function redact(text: string, secrets: readonly (string | undefined)[] = []): string {
  let clean = text;
  for (const secret of secrets) {
    if (secret) clean = clean.replaceAll(secret, "[hidden]").replaceAll(encodeURIComponent(secret), "[hidden]");
  }
  return clean.replace(CREDENTIAL_IN_URL, "$1$2[hidden]");
}
