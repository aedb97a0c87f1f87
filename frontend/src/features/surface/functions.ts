// The functions that a surface may call: A2UI's own, but for those that would be slow, wrong or reach out.
import {
  BASIC_FUNCTIONS,
  EmailApi,
  FormatDateImplementation,
  RegexApi,
  createFunctionImplementation,
  type FunctionImplementation,
} from "@a2ui/web_core/v0_9";
import { setDefaultOptions } from "date-fns/setDefaultOptions";
import { zhCN } from "date-fns/locale/zh-CN";
import { RE2JS } from "re2js";

/** A longer text fits no pattern. */
const longestMatched = 10_000;

/** Matches in linear time. The model writes the pattern, and a browser's own engine would let it freeze the window. */
export const fits = (text: string, pattern: string) =>
  text.length <= longestMatched && RE2JS.compile(pattern).test(text);

const isDay = (value: unknown): value is string =>
  typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value);

/** A browser takes a bare day for midnight in UTC, which to the west is the day before. */
const formatDate: FunctionImplementation = {
  ...FormatDateImplementation,
  execute: (args: Record<string, unknown>, context) => {
    // A2UI passes no locale to date-fns.
    setDefaultOptions({ locale: document.documentElement.lang === "zh-CN" ? zhCN : undefined });
    return FormatDateImplementation.execute(
      isDay(args.value) ? { ...args, value: `${args.value}T00:00` } : args,
      context,
    );
  },
};

export const functions = [
  ...BASIC_FUNCTIONS.filter(({ name }) => !["openUrl", "regex", "formatDate"].includes(name)),
  formatDate,
  createFunctionImplementation(RegexApi, ({ value, pattern }) => fits(value, pattern)),
  // It is of the minimal catalog, and takes one text as email does.
  createFunctionImplementation({ ...EmailApi, name: "capitalize", returnType: "string" }, ({ value }) =>
    value.replace(/^./u, (first) => first.toUpperCase()),
  ),
];
