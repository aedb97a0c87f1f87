import { join } from "node:path";
import { writeFileSync } from "node:fs";

export const rounds = Number(process.env.BENCH_ROUNDS ?? 7);

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Prints the median of each unit's values as a Go benchmark's result, which build/bench reads, and then the values. */
export function report(name: string, series: Record<string, number[]>): void {
  const entries = Object.entries(series);
  const figures = entries.map(([unit, values]) => `${median(values)} ${unit}`);
  console.log(`\nBenchmark${name} ${entries[0]?.[1].length} ${figures.join(" ")}`);
  for (const [unit, values] of entries)
    console.log(`  ${unit}: ${values.map((value) => value.toPrecision(3)).join(" ")}`);
}

/** Writes the settings of someone who is past the first run. */
export function settle({ data, downloads, model }) {
  const server = { base_url: model.url, model: model.name, api: "auto" };
  writeFileSync(
    join(data.path, "settings.json"),
    JSON.stringify({ version: 1, server, folders: [downloads.path], preferences: { welcomed: true } }),
  );
}
