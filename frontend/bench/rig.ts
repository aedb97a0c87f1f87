import { join } from "node:path";
import { writeFileSync } from "node:fs";

export const rounds = Number(process.env.BENCH_ROUNDS ?? 7);

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Prints the median and the range of two series, and how they compare. */
export function compare(title, unit, series, most) {
  const describe = ([name, values]) =>
    `${name} ${Math.round(median(values))} ${unit} (${Math.round(Math.min(...values))}–${Math.round(Math.max(...values))})`;
  const [ours, base] = Object.values(series).map(median);
  console.log(
    `${title}: ${Object.entries(series).map(describe).join(", ")}; ratio ${(ours / base).toFixed(2)}, target ${most}`,
  );
}

/** Writes the settings of someone who is past the first run. */
export function settle({ data, downloads, model }) {
  const server = { base_url: model.url, model: model.name, api: "auto" };
  writeFileSync(
    join(data.path, "settings.json"),
    JSON.stringify({ version: 1, server, folders: [downloads.path], preferences: { welcomed: true } }),
  );
}
