import { useCallback } from "react";
import { host, type WikiEntry } from "@/bridge";
import { t } from "@/i18n";
import { useFetched } from "@/state/useFetched";
import { showWiki } from "@/state/wiki";
import { Spinner } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { baseName } from "@/ui/path";
import { Plain } from "@/ui/Plain";

const mostByName = 10;

/** The pages whose names hold a query, even half a word, and then the passages that best fit it. */
export function Results({ query, entries }: { query: string; entries: WikiEntry[] }) {
  const { value: passages, error } = useFetched(useCallback(() => host().SearchWiki(query), [query]));
  if (error) return <Note tone="bad" text={error} />;
  if (!passages) return <Spinner className="m-2 text-muted" />;
  const named = entries
    .slice(1)
    .filter(({ address, title }) =>
      `${baseName(address)}\n${title}`.toLowerCase().includes(query.toLowerCase()),
    )
    .filter(({ address }) => !passages.some(({ path }) => path === address))
    .slice(0, mostByName)
    .map(({ address, title, abstract }) => ({ path: address, context: title, text: abstract }));
  const found = [...named, ...passages];
  if (found.length === 0) {
    return (
      <p role="status" className="py-8 text-center text-sm text-muted">
        {t.wiki.nothing}
      </p>
    );
  }
  return (
    <ul aria-label={t.wiki.results} className="rounded-xl border bg-raised p-1.5">
      {found.map(({ path, context = "", text }, index) => (
        <li key={index}>
          <button
            type="button"
            onClick={() => showWiki(path)}
            className="w-full rounded-lg px-2.5 py-2 text-left text-sm wrap-anywhere -outline-offset-2 hover:bg-wash"
          >
            <span className="line-clamp-1 font-medium">
              <Plain text={context.split("\n", 1).join()} />
            </span>
            <span className="block text-xs/5 text-muted">
              <Plain text={path} />
            </span>
            <span className="line-clamp-3 text-muted">
              <Plain text={text.replace(/^#+ .*/gm, "").replace(/\s+/g, " ")} />
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
