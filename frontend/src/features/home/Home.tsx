import {
  AlarmClock,
  Camera,
  FileDiff,
  FileStack,
  FileText,
  FolderTree,
  Play,
  ReceiptText,
  Scale,
} from "lucide-react";
import { t } from "@/i18n";
import { runSample } from "@/state/actions";
import { setDraft, showSettings, useSetup } from "@/state/store";
import { Button } from "@/ui/Button";
import { Logo } from "@/ui/Logo";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";

/** What a new conversation shows above the composer. */
export function Greeting() {
  return (
    <div className="column flex flex-1 flex-col items-center justify-end gap-5 pb-7">
      <Logo large />
      <h1 className="text-center text-[1.625rem]/8 font-semibold tracking-tight">{t.home.title}</h1>
    </div>
  );
}

const ideas = () => [
  { icon: ReceiptText, ...t.home.ideas.expenses },
  { icon: FileDiff, ...t.home.ideas.compare },
  { icon: Scale, ...t.home.ideas.reconcile },
  { icon: FileStack, ...t.home.ideas.merge },
  { icon: FileText, ...t.home.ideas.summarise },
  { icon: Camera, ...t.home.ideas.photos },
  { icon: FolderTree, ...t.home.ideas.tidy },
  { icon: AlarmClock, ...t.home.ideas.remind },
];

/** What a new conversation shows below the composer. An idea fills the composer and sends nothing. */
export function Ideas({ onChosen }: { onChosen: () => void }) {
  const { ready } = useSetup();
  const sample = useAction();
  const choose = (request: string) => {
    setDraft(request, undefined);
    onChosen();
  };
  return (
    <div className="column flex flex-[1.3] flex-col items-center gap-4">
      {ready ? (
        <div className="flex flex-wrap justify-center gap-2">
          {ideas().map(({ icon: Icon, label, request }) => (
            <button
              key={label}
              type="button"
              onClick={() => choose(request)}
              className="flex h-8 items-center gap-2 rounded-full border px-3.5 text-sm transition hover:bg-raised"
            >
              <Icon className="text-muted" />
              {label}
            </button>
          ))}
        </div>
      ) : (
        <Note
          tone="info"
          text={t.home.noModel}
          className="w-full"
          action={<Button onClick={() => showSettings("model")}>{t.home.chooseModel}</Button>}
        />
      )}
      <Button
        look="ghost"
        icon={Play}
        title={t.sample.hint}
        busy={sample.busy}
        onClick={() => sample.run(runSample)}
      >
        {t.sample.run}
      </Button>
      <Note tone="bad" text={sample.error} />
    </div>
  );
}
