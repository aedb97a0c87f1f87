import { FileText } from "lucide-react";
import { use, useId, useState } from "react";
import { host, type Skill, type SkillOrigin, type Skills as AllSkills } from "@/bridge";
import { t } from "@/i18n";
import { openConversation } from "@/state/actions";
import { revise, setDraft } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button, IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { baseName, shortPath } from "@/ui/path";
import { HomeContext } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { Switch } from "@/ui/Switch";
import { useAction } from "@/ui/useAction";
import { SkillText, Verbatim } from "./SkillText";

const fetchSkills = () => host().Skills();

const box = "divide-y rounded-xl border bg-raised";

/** The recipes that a task can follow, and the workspace's own instructions. */
export function Skills() {
  const { value: all, error } = useFetched(fetchSkills);
  const home = use(HomeContext);
  if (!all) return <Note tone="bad" text={error} />;
  const rows = (origin: SkillOrigin) =>
    all.skills
      .filter((skill) => skill.origin === origin)
      .map((skill) => (
        <Row key={skill.folder ?? skill.name} skill={skill} usable={all.trusted || origin !== "workspace"} />
      ));
  const [ofWorkspace, own] = [rows("workspace"), rows("user")];
  return (
    <div className="space-y-5 text-sm">
      <p className="text-muted">{t.skills.lead}</p>
      <Note tone="bad" text={error} />
      {(all.trusted || all.awaits_trust) && (
        <section aria-label={t.skills.workspace} className="space-y-2">
          <h2 className="font-medium">{t.skills.workspace}</h2>
          <ul className={box}>
            <Trust all={all} />
            {all.instructions && <Instructions all={all} path={all.instructions} />}
            {ofWorkspace}
          </ul>
        </section>
      )}
      <section aria-label={t.skills.own} className="space-y-2">
        <h2 className="font-medium">{t.skills.own}</h2>
        {own.length > 0 && <ul className={box}>{own}</ul>}
        {all.folders[0] && (
          <p className="text-muted wrap-anywhere">
            {t.skills.howToAdd(reveal(shortPath(all.folders[0], home)))}
          </p>
        )}
      </section>
      <section aria-label={t.skills.builtIn} className="space-y-2">
        <h2 className="font-medium">{t.skills.builtIn}</h2>
        <ul className={box}>{rows("built_in")}</ul>
      </section>
    </div>
  );
}

function Trust({ all: { workspace, trusted } }: { all: AllSkills }) {
  const id = useId();
  const action = useAction();
  const trust = (on: boolean) => action.run(() => host().TrustFolder(workspace, on).finally(revise));
  return (
    <li className="space-y-2 px-4 py-3">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1 wrap-anywhere">
          <label htmlFor={id} className="font-medium">
            {t.skills.trust(reveal(baseName(workspace)))}
          </label>
          <p className="text-muted">{t.skills.trustHint}</p>
        </div>
        <Switch id={id} checked={trusted} onCheckedChange={trust} />
      </div>
      <Note tone="bad" text={action.error} />
    </li>
  );
}

function Instructions({ all, path }: { all: AllSkills; path: string }) {
  const [reading, setReading] = useState(false);
  const name = baseName(path);
  return (
    <li className="flex items-center gap-2 px-4 py-3">
      <About name={name} description={t.skills.instructions} problem={all.problem} dim={!all.trusted} />
      <IconButton icon={FileText} label={t.skills.read(name)} onClick={() => setReading(true)} />
      {reading && <Verbatim title={name} path={path} text={all.text} onClose={() => setReading(false)} />}
    </li>
  );
}

function Row({ skill, usable }: { skill: Skill; usable: boolean }) {
  const [reading, setReading] = useState(false);
  const action = useAction();
  const name = reveal(skill.name);
  const on = usable && !skill.off && !skill.problem;
  const known = skill.origin === "built_in" ? t.skills.known.get(skill.name) : undefined;
  function start() {
    openConversation();
    setDraft(t.skills.request(skill.name), undefined);
  }
  return (
    <li aria-label={name} className="flex items-center gap-2 px-4 py-3">
      <About {...skill} {...known} problem={action.error ?? skill.problem} dim={!on} />
      {on && (
        <Button size="small" aria-label={t.skills.useNamed(name)} onClick={start}>
          {t.skills.use}
        </Button>
      )}
      <IconButton icon={FileText} label={t.skills.read(name)} onClick={() => setReading(true)} />
      <Switch
        aria-label={name}
        checked={on}
        disabled={!usable || Boolean(skill.problem)}
        onCheckedChange={(on) => action.run(() => host().SwitchSkill(skill.name, on).finally(revise))}
      />
      {reading && <SkillText skill={skill} onClose={() => setReading(false)} />}
    </li>
  );
}

function About(props: { name: string; description: string; problem: string | undefined; dim: boolean }) {
  return (
    <div className="min-w-0 flex-1 wrap-anywhere">
      <p className={props.dim ? "font-medium text-muted" : "font-medium"}>
        <Plain text={props.name} />
      </p>
      <p className="line-clamp-2 text-muted">
        <Plain text={props.description} />
      </p>
      {props.problem && (
        <p className="text-warn">
          <Plain text={props.problem} multiline />
        </p>
      )}
    </div>
  );
}
