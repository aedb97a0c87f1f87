import { Eye, Play, ReceiptText, Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { t } from "@/i18n";
import { changePreferences, runSample } from "@/state/actions";
import { attempt } from "@/state/store";
import { Button } from "@/ui/Button";
import { Logo } from "@/ui/Logo";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";
import { Folders } from "./Folders";
import { ModelSetup } from "./ModelSetup";
import { Notices } from "./Notices";

const finish = () => changePreferences(() => ({ welcomed: true }));

/** The first run: what Steward is, a model, and folders. */
export function Welcome() {
  const [step, setStep] = useState(0);
  const back = (
    <Button look="ghost" onClick={() => setStep(step - 1)}>
      {t.common.back}
    </Button>
  );
  return (
    <main className="flex h-full flex-col overflow-y-auto px-6">
      <Notices className="pt-4" />
      {step === 0 && <Introduction onStart={() => setStep(1)} />}
      {step === 1 && (
        <Page step={1} title={t.welcome.modelTitle} lead={t.welcome.modelLead}>
          <ModelSetup saveLabel={t.welcome.next} onSaved={() => setStep(2)}>
            {back}
            <Button look="ghost" onClick={() => setStep(2)}>
              {t.welcome.skip}
            </Button>
          </ModelSetup>
        </Page>
      )}
      {step === 2 && (
        <Page step={2} title={t.welcome.foldersTitle} lead={t.welcome.foldersLead}>
          <Folders />
          <div className="flex justify-between py-6">
            {back}
            <Button look="primary" onClick={() => attempt(finish())}>
              {t.welcome.finish}
            </Button>
          </div>
        </Page>
      )}
    </main>
  );
}

const promises = () => [
  { icon: Eye, words: t.welcome.promises.preview },
  { icon: ReceiptText, words: t.welcome.promises.receipt },
  { icon: Undo2, words: t.welcome.promises.undo },
];

function Introduction({ onStart }: { onStart: () => void }) {
  const sample = useAction();
  return (
    <div className="m-auto flex max-w-2xl animate-rise flex-col items-center py-8 text-center">
      <Logo large />
      <h1 className="mt-6 text-3xl font-semibold tracking-tight">{t.welcome.title}</h1>
      <p className="mt-2 max-w-md text-lg text-muted">{t.welcome.lead}</p>
      <ul className="mt-9 grid grid-cols-3 gap-3 text-left">
        {promises().map(({ icon: Icon, words: [name, detail] }) => (
          <li key={name} className="rounded-xl border bg-raised p-4">
            <Icon className="size-5 text-accent" />
            <h2 className="mt-3 font-semibold">{name}</h2>
            <p className="mt-0.5 text-sm text-muted">{detail}</p>
          </li>
        ))}
      </ul>
      <div className="mt-9 flex gap-3">
        <Button
          size="large"
          icon={Play}
          busy={sample.busy}
          onClick={() => sample.run(() => runSample().then(finish))}
        >
          {t.sample.run}
        </Button>
        <Button size="large" look="primary" onClick={onStart}>
          {t.welcome.start}
        </Button>
      </div>
      <p className="mt-3 text-xs text-muted">{t.sample.hint}</p>
      <Note tone="bad" text={sample.error} className="mt-4 text-left" />
    </div>
  );
}

function Page({
  step,
  title,
  lead,
  children,
}: {
  step: number;
  title: string;
  lead: string;
  children: ReactNode;
}) {
  return (
    <div className="mx-auto h-fit w-full max-w-xl animate-rise pt-[8vh]">
      <p className="text-xs font-medium text-accent">{t.welcome.step(step, 2)}</p>
      <h1 className="mt-1 text-2xl font-semibold tracking-tight">{title}</h1>
      <p className="mt-1 mb-6 text-muted">{lead}</p>
      {children}
    </div>
  );
}
