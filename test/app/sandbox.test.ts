import { afterEach, expect, test, vi } from "vitest";
import { sandboxFor } from "../../src/app/sandbox.js";
import { parseSettings, secretsIn } from "../../src/app/settings.js";
import { ConfigurationError } from "../../src/domain/errors.js";

const TOKENS = { MODAL_TOKEN_ID: "ak-hush", MODAL_TOKEN_SECRET: "as-hush" };
const MODAL = { DEEPCRITICAL_SANDBOX: "Modal" };
const choose = (variables, options = {}) => sandboxFor(parseSettings(variables), options);

afterEach(() => vi.doUnmock("modal"));

test.each([
  ["quickjs", {}],
  ["quickjs", { MODAL_TOKEN_ID: "ak-hush" }],
  ["quickjs", { ...TOKENS, DEEPCRITICAL_SANDBOX: "quickjs" }],
  ["modal", TOKENS],
])("%s is chosen by %o", async (name, variables) => {
  expect((await choose(variables)).name).toBe(name);
});

test("Modal without a token names it", async () => {
  const chosen = choose({ ...MODAL, MODAL_TOKEN_ID: "ak-hush" });
  await expect(chosen).rejects.toThrow(ConfigurationError);
  await expect(chosen).rejects.toThrow(/Set MODAL_TOKEN_SECRET, or/);
});

test.each([
  ["missing", () => Promise.reject(new Error("Cannot find package"))],
  ["another of that name", () => ({ ModalClient: undefined })],
])("a package that is %s is an error only if Modal was asked for", async (_, factory) => {
  vi.doMock("modal", factory);
  expect((await choose(TOKENS)).name).toBe("quickjs");
  const chosen = choose({ ...TOKENS, ...MODAL });
  await expect(chosen).rejects.toThrow(ConfigurationError);
  await expect(chosen).rejects.toThrow(/npm install modal@0\.11\.2/);
});

test("Modal is never used offline, and its tokens are secrets", async () => {
  expect((await choose(TOKENS, { offline: true })).name).toBe("quickjs");
  await expect(choose({ ...TOKENS, ...MODAL }, { offline: true })).rejects.toThrow(/--offline/);
  expect(secretsIn(parseSettings(TOKENS))).toEqual(Object.values(TOKENS));
});
