import { FolderOpen } from "lucide-react";
import { useCallback } from "react";
import { host, type Skill } from "@/bridge";
import { t } from "@/i18n";
import { attempt } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { IconButton } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { PathText } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";

export function SkillText({ skill, onClose }: { skill: Skill; onClose: () => void }) {
  const { value, error } = useFetched(useCallback(() => host().SkillText(skill), [skill]));
  return <Verbatim title={skill.name} path={skill.folder} text={value} error={error} onClose={onClose} />;
}

interface Props {
  title: string;
  path: string | undefined;
  text: string | undefined;
  error?: string;
  onClose: () => void;
}

/** Text as a model would get it. Formatted, it could hide words from someone who is deciding whether to trust it. */
export function Verbatim({ title, path, text = "", error, onClose }: Props) {
  return (
    <Dialog title={reveal(title)} onClose={onClose} className="h-[40rem] max-w-2xl">
      {path && (
        <div className="flex items-center justify-between gap-3 border-b py-1.5 pr-3 pl-5 text-xs">
          <PathText path={path} />
          <IconButton
            icon={FolderOpen}
            label={t.common.showNamed(reveal(title))}
            onClick={() => attempt(host().ShowInFolder(path))}
          />
        </div>
      )}
      <Note tone="bad" text={error} className="m-5" />
      <div
        role="group"
        aria-label={reveal(title)}
        tabIndex={0}
        className="flex-1 overflow-y-auto p-5 font-mono text-xs/5 whitespace-pre-wrap -outline-offset-2 wrap-anywhere"
      >
        <Plain text={text} multiline />
      </div>
    </Dialog>
  );
}
