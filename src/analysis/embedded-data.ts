import { type AnyNode, type Program, parse } from "acorn";
import { full } from "acorn-walk";
import { messageOf } from "../domain/errors.js";
import type { Table } from "../domain/sandbox.js";
import { columnsOf } from "./table-columns.js";

const MOST_IN_A_LIST = 2;
const MOST_IN_THE_CODE = 8;
// Indices, powers, the correction for a zero cell, and the usual levels and scales.
const NUMBERS_OF_METHOD = [0, 1, 2, 0.5, 0.05, 0.95, 0.025, 0.975, 1.96, 95, 100, 1000];
const NUMBER = /\d*\.?\d+/g;
const LIST_IN_TEXT = /\d[\d.]*(?:[\s,;|[\]-]+\d[\d.]*){2,}/g;

export const numbersInText = (text: string): number[] => (text.match(NUMBER) ?? []).map(Number);

/** What a model wrote into its code, beyond the numbers of method and those that the task gives. */
export type CodeReading = { fault: string } | { fault?: undefined; ownNumbers: number[] };

/** Finds the ways in which a model supplies data from memory: lists, extra rows, and values set study by study. */
export function readCode(code: string, task: string, table: Table): CodeReading {
  let program: Program;
  try {
    program = parse(code, { ecmaVersion: "latest", allowReturnOutsideFunction: true });
  } catch (error) {
    return { fault: `The code is not a valid script: ${messageOf(error)}.` };
  }
  const given = new Set([...NUMBERS_OF_METHOD, ...numbersInText(task)]);
  const own = (numbers: number[]): number[] => numbers.filter((number) => !given.has(number));
  const nodes: AnyNode[] = [];
  full(program, (node) => nodes.push(node));
  const texts = nodes.flatMap(textOf);
  const literals = own(nodes.flatMap((node) => (node.type === "Literal" ? valuesOf(node) : [])));
  const refuse = (what: string): CodeReading => ({ fault: `The code holds data of its own: ${what}.` });

  const lists = [
    ...nodes.map(valuesOf),
    ...texts.flatMap((text) => text.match(LIST_IN_TEXT) ?? []).map((list) => numbersInText(list)),
  ];
  const list = lists.find((values) => values.length > MOST_IN_A_LIST && own(values).length > 0);
  if (list) return refuse(`the list ${list.slice(0, 5).join(", ")}`);

  const columns = columnsOf(table);
  const fields = nodes.flatMap(fieldsSetBy);
  const filled = fields.find(({ name, value }) => columns.includes(name) && valuesOf(value).some(Boolean));
  if (filled) return refuse(`a value for the column "${filled.name}"`);

  const named = new Set([...texts, ...fields.map(({ name }) => name)]);
  const study = studyNames(table).find((name) => named.has(name) && !mentions(task, name));
  if (study) return refuse(`it singles out "${study}", which the task does not name`);

  if (new Set(literals).size > MOST_IN_THE_CODE) return refuse(`${new Set(literals).size} different constants`);
  return { ownNumbers: [...literals, ...own(texts.flatMap(numbersInText))] };
}

function textOf(node: AnyNode): string[] {
  if (node.type === "TemplateElement") return [node.value.cooked ?? ""];
  return node.type === "Literal" && typeof node.value === "string" ? [node.value] : [];
}

/** The numbers that a literal spells out, through nested lists and objects. What is computed is not counted. */
function valuesOf(node: AnyNode | null): number[] {
  switch (node?.type) {
    case "Literal":
      return typeof node.value !== "boolean" && /^-?\.?\d[\d.e-]*$/.test(`${node.value}`) ? [Number(node.value)] : [];
    case "UnaryExpression":
      return valuesOf(node.argument);
    case "ArrayExpression":
      return node.elements.flatMap(valuesOf);
    case "ObjectExpression":
      return node.properties.flatMap((field) => (field.type === "Property" ? valuesOf(field.value) : []));
    default:
      return [];
  }
}

function fieldsSetBy(node: AnyNode): { name: string; value: AnyNode }[] {
  const field = (key: AnyNode, computed: boolean, value: AnyNode) => {
    if (key.type === "Literal") return [{ name: `${key.value}`, value }];
    return key.type === "Identifier" && !computed ? [{ name: key.name, value }] : [];
  };
  if (node.type === "Property") return field(node.key, node.computed, node.value);
  const isFilling = node.type === "LogicalExpression" && node.operator !== "&&";
  if ((node.type === "AssignmentExpression" && /^(\?\?|\|\|)?=$/.test(node.operator)) || isFilling) {
    if (node.left.type === "MemberExpression") return field(node.left.property, node.left.computed, node.right);
  }
  return [];
}

/** The values of the first column of text that differs in every row. */
function studyNames(table: Table): string[] {
  const values = columnsOf(table).map((column) =>
    table.map((row) => row[column]).filter((value) => typeof value === "string"),
  );
  // One letter is as likely to be a variable.
  return (values.find((names) => new Set(names).size === table.length) ?? []).filter((name) => name.length > 1);
}

function mentions(task: string, study: string): boolean {
  return task.toLowerCase().includes(study.toLowerCase().split(/[\s,]/)[0] ?? "");
}
