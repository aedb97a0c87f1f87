import { Pencil, Plus, ShieldCheck, ShieldOff, Trash2 } from "lucide-react";
import { useCallback, useState } from "react";
import { host, type BuiltInRule, type CommandLanguage, type CommandRule, type CommandTier } from "@/bridge";
import { t } from "@/i18n";
import { formatParagraph } from "@/i18n/format";
import { removeCommandRule } from "@/state/actions";
import { useSetup } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { isConfined } from "@/ui/command/confinement";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useSettled } from "@/ui/useSettled";
import { Group, Row, Rows } from "./Group";
import { editRule, nameOf, RuleForm, useRuleDraft } from "./RuleForm";
import { useRefocus } from "./useRefocus";

const fetchRules = () => host().CommandRules();
const fetchConfinement = () => host().ShellConfinement();

export function Commands() {
  const { value: rules, error } = useFetched(fetchRules);
  const { draft } = useRuleDraft();
  const [doomed, setDoomed] = useState<CommandRule>();
  const add = useRefocus(Boolean(draft ?? doomed));

  if (draft) return <RuleForm draft={draft} />;
  return (
    <div className="space-y-5">
      <Confinement />
      <Trial />
      <Note tone="bad" text={error} />
      <Group
        title={t.rules.own}
        lead={t.rules.ownLead}
        action={
          <Button ref={add} icon={Plus} onClick={() => editRule()}>
            {t.rules.add}
          </Button>
        }
      >
        {rules && rules.own.length > 0 && (
          <Rows>
            {rules.own.map((rule, index) => (
              <Own key={index} rule={rule} onRemove={() => setDoomed(rule)} />
            ))}
          </Rows>
        )}
      </Group>
      {rules && (
        <Group title={t.rules.builtIn} lead={t.rules.builtInLead}>
          <Rows>
            {rules.built_in.map((rule) => (
              <BuiltIn key={rule.reason} rule={rule} language={rules.language} />
            ))}
          </Rows>
        </Group>
      )}
      {doomed && <Removal rule={doomed} onClose={() => setDoomed(undefined)} />}
    </div>
  );
}

function Confinement() {
  const { value: confinement, error } = useFetched(fetchConfinement);
  if (!confinement) return <Note tone={error ? "bad" : "info"} text={error ?? t.rules.testing} />;
  const { by, gaps = [], remedy } = confinement;
  const full = isConfined({ confinement });
  const sentences = full ? [t.command.confinedMeans, t.rules.networkOnCard] : [...gaps, t.rules.ownCard];
  return (
    <section aria-label={t.rules.confinement} className="flex gap-2 rounded-lg bg-wash px-3 py-2 text-sm">
      {full ? <ShieldCheck className="mt-0.5 text-good" /> : <ShieldOff className="mt-0.5 text-warn" />}
      <div className="min-w-0 space-y-0.5 wrap-anywhere">
        <p>
          <strong className="mr-1 font-semibold">{full ? t.command.confined : t.command.unconfined}</strong>{" "}
          {by && <code className="text-xs text-muted">{by}</code>}
        </p>
        <p className="text-muted">{formatParagraph(sentences)}</p>
        {remedy && <p>{remedy}</p>}
      </div>
    </section>
  );
}

const tones = { ordinary: "good", asked: "warn", blocked: "bad" } as const;

const Tier = ({ tier }: { tier: CommandTier }) => <Badge tone={tones[tier]}>{t.rules.tiers[tier]}</Badge>;

function Trial() {
  const { workspace } = useSetup();
  const [text, setText] = useState("");
  const settled = useSettled(text);
  const judge = useCallback(
    async () => (settled.trim() ? host().JudgeCommand(settled, workspace) : undefined),
    [settled, workspace],
  );
  const { value: verdict, error } = useFetched(judge);
  return (
    <div className="space-y-1.5 [&_input]:font-mono">
      <Field label={t.rules.tryOne} value={text} onChange={(event) => setText(event.target.value)} />
      <p role="status" className="flex min-h-5 gap-2 text-sm text-muted wrap-anywhere">
        {verdict && !error ? (
          <>
            <Tier tier={verdict.tier} />
            <Plain text={formatParagraph(verdict.reasons) || t.rules.tierMeans[verdict.tier]} />
          </>
        ) : (
          t.rules.tryHint
        )}
      </p>
      <Note tone="bad" text={error} />
    </div>
  );
}

function Own({ rule, onRemove }: { rule: CommandRule; onRemove: () => void }) {
  const name = nameOf(rule);
  return (
    <Row
      title={
        <>
          <Tier tier={rule.tier} />
          <code>
            <Plain text={name} />
          </code>
        </>
      }
      detail={
        <>
          <Plain text={rule.reason} />
          <Examples catches={rule.catches} passes={rule.passes} />
        </>
      }
    >
      <IconButton icon={Pencil} label={t.rules.edit(name)} onClick={() => editRule(rule)} />
      <IconButton icon={Trash2} label={t.rules.remove(name)} onClick={onRemove} />
    </Row>
  );
}

function BuiltIn({ rule, language }: { rule: BuiltInRule; language: CommandLanguage }) {
  const forThisShell = (examples: BuiltInRule["catches"]) =>
    examples.filter((example) => example.language === language).map(({ text }) => text);
  return (
    <Row
      title={
        <>
          <Tier tier={rule.tier} />
          {rule.reason}
        </>
      }
      detail={<Examples catches={forThisShell(rule.catches)} passes={forThisShell(rule.passes)} />}
    />
  );
}

function Examples(examples: { catches?: string[]; passes?: string[] }) {
  return (["catches", "passes"] as const).flatMap((kind) =>
    examples[kind]?.map((text, index) => (
      <p key={kind + index} className="mt-1 flex gap-2 text-xs">
        <span className="w-16 shrink-0">{t.rules[kind]}</span>
        <code className="text-ink">
          <Plain text={text} />
        </code>
      </p>
    )),
  );
}

function Removal({ rule, onClose }: { rule: CommandRule; onClose: () => void }) {
  const { title, lead, confirm } = t.rules.removing;
  return (
    <Dialog title={title} onClose={onClose} className="max-w-md">
      <Confirm
        warning={lead(nameOf(rule))}
        label={confirm}
        onConfirm={() => removeCommandRule(rule).then(onClose)}
        onCancel={onClose}
      />
    </Dialog>
  );
}
