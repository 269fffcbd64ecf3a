// From what was typed to values in the answer's form. The twin of helpers/problems/reading.py.

import { numberIn, plain } from "./arithmetic";

export type Value = number | string | Value[];

/** What `practice.py` keeps of a variant, for marking it. */
export interface Key {
  form: "number" | "numbers" | "choice" | "name" | "set" | "order" | "groups";
  answer: Value;
  slips: { name: string; value: Value; message: string }[];
  places: number;
  tolerance: number;
  choices: string[];
  labels: string[];
}

const LONGEST = 300;
const MONTH = "(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?";
const DAY = "(0?[1-9]|[12]\\d|3[01])";
const DATE = new RegExp(
  `^(\\d+[-/. ]+${MONTH}([-/. ]+\\d+)?|${MONTH}[-/. ]+\\d+([-/, ]+\\d+)?|${DAY}-${DAY}` +
    `|${DAY}\\.${DAY}\\.|\\d+/\\d+/\\d+|\\d+-\\d+-\\d+|\\d+\\.\\d+\\.\\d+)([ t]\\d+:[\\d:]+( [ap]m)?)?$`,
);
const THOUSANDS = /^-?[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3})*$/; // or else three decimals
const FILLER = /^(and|then|the|inequality|(model|point|document|row|cluster|axiom|threshold)s?)$/;
const NOTHING = /^(none|nothing|empty|∅|\{\}|\[\])\.*$/;
const BETWEEN_GROUPS = [/[|)}\]\n]/, /;/, /\//, /,/, /\s/]; // strongest first
const WORD = "[\\p{L}\\p{N}_]";

export class Unreadable extends Error {}

const escaped = (text: string) => text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
const withoutStop = (text: string) => text.replace(/\.$/, "");
const inOrder = (some: string[], labels: string[]) => labels.filter((it) => some.includes(it));

/** Each value that the text can mean. Nearly always there is one; 2,236 has two. */
export function meanings({ form, answer, places, choices, labels }: Key, typed: string): Value[] {
  if (typed.length > LONGEST) throw new Unreadable(`That is longer than ${LONGEST} characters.`);
  const text = plain(typed)
    .replace(/^['"“”‘’`]+|['"“”‘’`]+$/g, "")
    .trim();
  if (text.includes("%") && (form === "number" || form === "numbers") && !places) {
    throw new Unreadable("Whole numbers are wanted here, without a % sign.");
  }
  if (form === "number") return number(text, places > 0 && Math.abs(+answer) < 1000);
  if (form === "numbers") return [numbers(text, (answer as number[]).length)];
  if (form === "choice") return [choice(text, choices)];
  if (form === "groups") return [groups(text, labels, answer)];
  const dotted = form === "name" ? text.replace(/^(\d*),(?=\d+$)/, "$1.") : text;
  const found = NOTHING.test(text) ? [] : labelsIn(dotted, labels);
  if (form !== "name") return [form === "set" ? inOrder(found, labels) : found];
  if (found.length !== 1) throw new Unreadable(`Give just one of ${labels.join(", ")}.`);
  return found;
}

function number(text: string, expectsFraction: boolean): number[] {
  const isDayNumber = /^\d+$/.test(text) && +text >= 36526 && +text < 55154;
  if (DATE.test(text) || (isDayNumber && expectsFraction)) {
    throw new Unreadable("That looks like a date. A spreadsheet may have made it from a fraction.");
  }
  const sides = withoutStop(text).split(/[=≈~]/);
  const lastSide = sides.pop()?.trim() ?? "";
  const last = numberIn(lastSide);
  const whole = THOUSANDS.test(lastSide) ? [+lastSide.replace(/[,.' ]/g, "")] : [];
  if (Number.isNaN(last) && whole.length) return whole;
  if (Number.isNaN(last)) {
    throw new Unreadable("That is not one number. Write it like 0.25, 1/4, 25% or sqrt(2).");
  }
  if (sides.some((side) => Math.abs(numberIn(side) - last) > 0.0101)) {
    throw new Unreadable("The two sides of the equals sign differ. Give one number.");
  }
  return [last, ...whole];
}

/** A comma may part two numbers or be a decimal point. The count settles which. */
function numbers(typed: string, count: number): number[] {
  const text = withoutStop(typed)
    .replace(/[[\]{}]|\band\b/g, " ")
    .replace(/\s*\b[a-z]\w* *= */g, " ")
    .replace(/ *([/*^]) */g, "$1")
    .replace(/ +%/g, "%");
  for (const bare of [text, text.replace(/(?<![\w/*^])\(((?:[^()]|\([^()]*\))*)\)/g, " $1 ")]) {
    for (const separator of [/[\s,;|]+/, /,?[\s;|]+/]) {
      const values = bare.split(separator).filter(Boolean).map(numberIn);
      if (values.length === count && !values.some(Number.isNaN)) return values;
    }
  }
  throw new Unreadable(`Give ${count} numbers, with a comma and a space between them.`);
}

function choice(text: string, choices: string[]): string {
  let letter = "";
  for (const [index, wording] of choices.entries()) {
    letter = String.fromCharCode("a".charCodeAt(0) + index);
    const words = escaped(withoutStop(plain(wording)));
    if (new RegExp(`^(\\(?${letter}[).:]?( +${words})?|${words})\\.?$`).test(text)) return letter;
  }
  throw new Unreadable(`Give one letter, from a to ${letter}.`);
}

function labelsIn(typed: string, labels: string[]): string[] {
  const known = new Map(labels.map((label) => [plain(label), label]));
  for (const [word, label] of [...known].filter(([word]) => word[0] !== "-")) {
    known.set(word.replace(/^\+/, "").replaceAll("-", " "), label);
  }
  const text = typed
    .replace(new RegExp(`^${WORD}+ *=|(?<=\\d)\\.0+\\b`, "gu"), "")
    .replace(/(?<!\w)\.(?=\d)/g, "0.")
    .replace(/(\.\d*[1-9])0+\b/g, "$1");
  const whole = [...known.keys()].sort((a, b) => b.length - a.length).map(escaped);
  const others = `(?<!${WORD})-\\d+|\\d+\\.\\d+|${WORD}+|[^\\s,;.()[\\]{}<>→&'"-]`;
  const words = text.match(new RegExp(`(?:${whole.join("|")})(?!\\.?\\d|${WORD})|${others}`, "gu"));
  const found = (words ?? []).flatMap((word) => {
    if (!known.has(word) && FILLER.test(word)) return [];
    const parts = known.has(word) || !/^\p{L}+$/u.test(word) ? [word] : [...word];
    return parts.map((part) => known.get(part));
  });
  if (!found.every((label) => label !== undefined)) {
    throw new Unreadable(`Use only these: ${labels.join(", ")}.`);
  }
  if (!found.length || new Set(found).size < found.length) {
    throw new Unreadable(`Use these, each at most once: ${labels.join(", ")}.`);
  }
  return found;
}

const partsOf = (text: string, separator: RegExp) =>
  text.split(separator).filter((part) => new RegExp(WORD, "u").test(part));

/** The strongest mark that parts the text is taken to part the groups. */
function groups(text: string, labels: string[], answer: Value): string[][] {
  const separator = BETWEEN_GROUPS.find((mark) => partsOf(text, mark).length > 1) ?? /\s/;
  const parts = partsOf(text, separator);
  const found = parts.map((part) => inOrder(labelsIn(part.replace(/[;/]/g, ","), labels), labels));
  if (String(found.flat().sort()) !== String(labels.toSorted())) {
    throw new Unreadable(`Put each of ${labels.join(", ")} in one group, with | between groups.`);
  }
  if (found.length === labels.length && !/[|;/)}\]]/.test(text)) {
    throw new Unreadable("Put | between the groups.");
  }
  const place = ([first = ""]: string[]) => labels.indexOf(first);
  found.sort((a, b) => place(a) - place(b));
  // Another mark may part groups too, as in "A, C | B; D" or "A,C B,D". It cannot in "A;C | B;D".
  const isMixed = parts.some((part) => partsOf(part, /[;/]/).length > 1);
  const hasBoth = text.includes(";") && text.includes("/");
  const isClear = partsOf(text, /[|;/)}\]\n]/).length === labels.length && !hasBoth;
  const isSpaced = separator.test(",") && parts.some((part) => partsOf(part, /\s/).length > 1);
  if ((isMixed && !isClear) || (isSpaced && JSON.stringify(found) !== JSON.stringify(answer))) {
    throw new Unreadable("Put | between the groups, and commas within a group.");
  }
  return found;
}
