import { ArrowLeft } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { host, type Excerpt, type Findings } from "@/bridge";
import { t } from "@/i18n";
import { formatList } from "@/i18n/format";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { baseName } from "@/ui/path";
import { Plain } from "@/ui/Plain";
import { SearchBox } from "@/ui/SearchBox";
import { useAction } from "@/ui/useAction";
import { Origin } from "./Origin";

/** A box that asks the library. It waits for Enter, since a question may spend model calls. Its findings replace the children. */
export function Inquiry({ beside, children }: { beside: ReactNode; children: ReactNode }) {
  const [text, setText] = useState("");
  const [findings, setFindings] = useState<Findings>();
  const latest = useRef(0);
  const asking = useAction();

  function ask() {
    if (text.trim() === "") return;
    const turn = ++latest.current;
    asking.run(async () => {
      const found = await host().Inquire({ query: text });
      if (turn === latest.current) setFindings(found);
    });
  }
  function type(typed: string) {
    setText(typed);
    if (typed !== "") return;
    latest.current++;
    setFindings(undefined);
  }

  return (
    <>
      <div className="flex gap-2">
        <SearchBox label={t.knowledge.ask} text={text} onChange={type} onEnter={ask} />
        <Button busy={asking.busy} onClick={ask}>
          {t.knowledge.search}
        </Button>
        {beside}
      </div>
      <Note tone="bad" text={text && asking.error} />
      {findings ? <Found findings={findings} onBack={() => type("")} /> : children}
    </>
  );
}

function Found({ findings: { route, excerpts, notes }, onBack }: { findings: Findings; onBack: () => void }) {
  return (
    <>
      <div className="flex items-center justify-between gap-3">
        <Button look="ghost" size="small" icon={ArrowLeft} className="-ml-2" onClick={onBack}>
          {t.knowledge.collections}
        </Button>
        <p role="status" className="text-xs text-muted">
          {t.knowledge.found(excerpts.length)} · {t.knowledge.routes[route]}
        </p>
      </div>
      {notes?.map((note) => (
        <Note key={note} tone="info" text={note} />
      ))}
      {excerpts.length === 0 ? (
        <p className="py-12 text-center text-sm text-muted">{t.knowledge.nothing}</p>
      ) : (
        <ol aria-label={t.knowledge.results} className="divide-y rounded-xl border bg-raised text-sm">
          {excerpts.map((excerpt, index) => (
            <Result key={`${index} ${excerpt.path}`} excerpt={excerpt} />
          ))}
        </ol>
      )}
    </>
  );
}

function Result({ excerpt }: { excerpt: Excerpt }) {
  const { path, page, text, kind, context, also, remote } = excerpt;
  const [whole, setWhole] = useState(false);
  return (
    <li className="space-y-1 py-3 pr-2 pl-4">
      <Origin path={path} title={context ?? (kind === "passage" ? path : "")} remote={remote}>
        {kind !== "passage" && <Badge tone="accent">{t.knowledge.excerpts[kind]}</Badge>}
        {page > 1 && <span className="text-muted">{t.answer.page(page)}</span>}
      </Origin>
      <button
        type="button"
        aria-expanded={whole}
        onClick={() => setWhole(!whole)}
        className="pr-2 text-left wrap-anywhere"
      >
        <span className={whole ? "whitespace-pre-wrap" : "line-clamp-3"}>
          <Plain text={text} multiline />
        </span>
      </button>
      {also && also.length > 0 && (
        <p className="text-xs text-muted wrap-anywhere">
          <Plain text={t.knowledge.also(formatList(also.map(baseName)))} />
        </p>
      )}
    </li>
  );
}
