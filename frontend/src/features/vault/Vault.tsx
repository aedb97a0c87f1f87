import { Archive } from "lucide-react";
import { use, useEffect, useMemo, useState } from "react";
import { host, type VaultItem } from "@/bridge";
import { t } from "@/i18n";
import { formatSize } from "@/i18n/format";
import { purge, restore } from "@/state/actions";
import { revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { Empty, Page, type TitleRef } from "@/ui/Page";
import { shortPath } from "@/ui/path";
import { HomeContext, PathText } from "@/ui/PathText";
import { SearchBox } from "@/ui/SearchBox";
import { useAction } from "@/ui/useAction";
import { Caps } from "./Caps";
import { Items } from "./Items";
import { Restored, type Restoration } from "./Restored";

const fetchVault = () => host().Vault({});

const idsOf = (items: VaultItem[]) => items.map(({ id }) => id);

/** Finds text in a path, whole or as it is shown, in any letter case and with either separator. */
function search(items: VaultItem[], text: string, home: string): VaultItem[] {
  const fold = (words: string) => words.normalize().toLowerCase().replaceAll("\\", "/");
  const wanted = fold(text.trim());
  const spell = (path: string) => (wanted.startsWith("~/") ? shortPath(path, home) : path);
  return items.filter(({ path, address }) => fold(spell(address ?? path)).includes(wanted));
}

/** What the user is asked about. What reaches the vault after the question is not part of it. */
interface Question {
  items: VaultItem[];
  title: string;
  label: string;
}

/** The recycle bin of all that tasks deleted or replaced. */
export function Vault({ titleRef }: { titleRef: TitleRef }) {
  const home = use(HomeContext);
  const { value: vault, error } = useFetched(fetchVault);
  const [text, setText] = useState("");
  const found = useMemo(() => search(vault?.items ?? [], text, home), [vault, text, home]);
  const [question, setQuestion] = useState<Question>();
  const [restoration, setRestoration] = useState<Restoration>();
  const restoring = useAction();

  // A row that was deleted takes the focus with it.
  useEffect(() => {
    if (document.activeElement === document.body) titleRef.current?.focus({ preventScroll: true });
  }, [vault, titleRef]);

  function onRestore(items: VaultItem[]) {
    if (restoring.busy) return;
    restoring.run(async () => {
      const effects = await restore(idsOf(items)).finally(() => setRestoration(undefined));
      setRestoration({ items, effects });
    });
  }

  return (
    <Page titleRef={titleRef} words={t.vault} error={error} onRetry={revise} className="h-full min-h-[26rem]">
      {vault && <Caps vault={vault} />}
      {vault?.count === 0 && (
        <Empty icon={Archive} title={t.vault.empty}>
          {t.vault.emptyHint}
        </Empty>
      )}
      {vault && vault.count > 0 && (
        <>
          <div className="flex gap-2">
            <SearchBox label={t.vault.search} text={text} onChange={setText} />
            <Button
              onClick={() =>
                setQuestion({ items: vault.items, title: t.vault.purgeAllTitle, label: t.vault.purgeAll })
              }
            >
              {t.vault.purgeAll}
            </Button>
          </div>
          <Items
            items={found}
            busy={restoring.busy}
            onRestore={onRestore}
            onPurge={(items) =>
              setQuestion({ items, title: t.vault.purgeTitle(items.length), label: t.vault.purge })
            }
          />
        </>
      )}
      <Note tone="bad" text={restoring.error} />
      {restoration && (
        <Restored
          restoration={restoration}
          onClose={() => {
            setRestoration(undefined);
            titleRef.current?.focus();
          }}
        />
      )}
      {question && <Purge question={question} onClose={() => setQuestion(undefined)} />}
    </Page>
  );
}

function Purge({ question: { items, title, label }, onClose }: { question: Question; onClose: () => void }) {
  const only = items.length === 1 && items[0];
  const bytes = items.reduce((sum, { size }) => sum + size, 0);
  return (
    <Dialog title={title} onClose={onClose} className="max-w-md">
      <Confirm
        warning={t.vault.purgeWarning}
        label={label}
        onConfirm={() => purge(idsOf(items)).then(onClose)}
        onCancel={onClose}
      >
        <p>{only ? <PathText path={only.path} /> : t.vault.purgeSize(items.length, formatSize(bytes))}</p>
      </Confirm>
    </Dialog>
  );
}
