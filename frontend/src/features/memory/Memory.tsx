import { Brain, Download, Plus, Trash2 } from "lucide-react";
import { useCallback, useId, useState } from "react";
import { host, type Fact } from "@/bridge";
import { t } from "@/i18n";
import { useLibraryVersion } from "@/state/library";
import { attempt, revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { Disclosure } from "@/ui/Disclosure";
import { Note } from "@/ui/Note";
import { Empty } from "@/ui/Page";
import { SearchBox } from "@/ui/SearchBox";
import { Switch } from "@/ui/Switch";
import { useSettled } from "@/ui/useSettled";
import { DeleteFacts, WriteFact } from "./Dialogs";
import { FactList } from "./FactList";

/** Without a fact, it is about a new one, or about all of them. */
type Asked = { to: "write" | "delete"; fact?: Fact };

/** All that Steward remembers about the user, and the switch for it. */
export function Memory() {
  const [typed, setTyped] = useState("");
  const query = useSettled(typed).trim();
  const fetch = useCallback(async () => ({ ...(await host().Memory(query)), query }), [query]);
  const { value: memory, error } = useFetched(fetch, useLibraryVersion());
  const [asked, setAsked] = useState<Asked>();
  const close = () => setAsked(undefined);
  const retry = (
    <Button size="small" onClick={revise}>
      {t.common.retry}
    </Button>
  );
  if (!memory) return <Note tone="bad" text={error} action={retry} />;

  const current = memory.facts.filter(({ forgotten }) => !forgotten);
  const forgotten = memory.facts.filter(({ forgotten }) => forgotten);
  const list = {
    onEdit: (fact: Fact) => setAsked({ to: "write", fact }),
    onDelete: (fact: Fact) => setAsked({ to: "delete", fact }),
  };
  return (
    <>
      <Note tone="bad" text={error} action={retry} />
      <MemorySwitch on={memory.on} />
      <div className="flex gap-2">
        <SearchBox label={t.memory.search} text={typed} onChange={setTyped} />
        <Button look="primary" icon={Plus} onClick={() => setAsked({ to: "write" })}>
          {t.memory.add}
        </Button>
      </div>
      {current.length > 0 && <FactList facts={current} {...list} />}
      {current.length === 0 &&
        (memory.query ? (
          <Note tone="info" text={t.memory.nothing} />
        ) : (
          <Empty icon={Brain} title={t.memory.empty}>
            {t.memory.emptyHint}
          </Empty>
        ))}
      {forgotten.length > 0 && (
        <Disclosure summary={t.memory.forgotten(forgotten.length)} className="space-y-2">
          <FactList facts={forgotten} {...list} />
        </Disclosure>
      )}
      {memory.facts.length > 0 && !memory.query && (
        <Footer count={current.length} onClear={() => setAsked({ to: "delete" })} />
      )}
      {asked?.to === "write" && <WriteFact fact={asked.fact} onClose={close} />}
      {asked?.to === "delete" && <DeleteFacts fact={asked.fact} onClose={close} />}
    </>
  );
}

function MemorySwitch({ on }: { on: boolean }) {
  const id = useId();
  return (
    <div className="flex items-center gap-4 rounded-xl border bg-raised px-4 py-3">
      <div className="min-w-0 flex-1">
        <label htmlFor={id} className="font-medium">
          {t.memory.switch}
        </label>
        <p id={`${id}-hint`} className="text-sm text-muted">
          {on ? t.memory.on : t.memory.off}
        </p>
      </div>
      <Switch
        id={id}
        aria-describedby={`${id}-hint`}
        checked={on}
        onCheckedChange={(wanted) => attempt(host().SwitchMemory(wanted).finally(revise))}
      />
    </div>
  );
}

function Footer({ count, onClear }: { count: number; onClear: () => void }) {
  const [saved, setSaved] = useState("");
  const save = async () =>
    setSaved(await host().SaveAs(`${t.memory.exportName}.md`, await host().ExportMemory()));
  return (
    <>
      <div className="flex items-center gap-1">
        <p className="flex-1 text-sm text-muted">{t.memory.count(count)}</p>
        <Button look="ghost" icon={Download} onClick={() => attempt(save())}>
          {t.memory.export}
        </Button>
        <Button look="ghost" icon={Trash2} onClick={onClear}>
          {t.memory.clear}
        </Button>
      </div>
      <Note tone="good" text={saved && t.memory.exported(saved)} />
    </>
  );
}
