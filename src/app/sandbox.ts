import { ConfigurationError, InputError } from "../domain/errors.js";
import type { Sandbox } from "../domain/sandbox.js";
import { loadModal, ModalSandbox } from "../sandbox/modal.js";
import { QuickJsSandbox } from "../sandbox/quickjs.js";
import type { Settings } from "./settings.js";

export const HOW_TO_INSTALL_MODAL = "Run `npm install modal@0.11.2` where deepcritical is installed";
const OR_QUICKJS = "or set DEEPCRITICAL_SANDBOX=quickjs.";

/** The sandbox that the settings choose; nothing is contacted. Throws a `ConfigurationError` if it cannot be had. */
export async function sandboxFor(settings: Settings, { offline = false } = {}): Promise<Sandbox> {
  const { DEEPCRITICAL_SANDBOX: choice, MODAL_TOKEN_ID: tokenId, MODAL_TOKEN_SECRET: tokenSecret } = settings;
  if (choice === "modal" && offline) {
    throw new InputError(`--offline opens no connection, so it cannot use Modal. Leave it out, ${OR_QUICKJS}`);
  }
  if (choice === "quickjs" || offline) return new QuickJsSandbox();

  const hasTokens = tokenId && tokenSecret;
  const modal = hasTokens && (await loadModal());
  if (hasTokens && modal) return new ModalSandbox(modal, { tokenId, tokenSecret });
  if (!choice) return new QuickJsSandbox();

  const unset = (["MODAL_TOKEN_ID", "MODAL_TOKEN_SECRET"] as const).filter((name) => !settings[name]);
  throw new ConfigurationError(
    hasTokens
      ? `The Modal sandbox needs the modal package. ${HOW_TO_INSTALL_MODAL}, ${OR_QUICKJS}`
      : `The Modal sandbox needs both its tokens. Set ${unset.join(" and ")}, ${OR_QUICKJS}`,
  );
}
