import clsx from "clsx";
import { Code, Download, Monitor, Smartphone } from "lucide-react";
import { use, useState } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { shortPath } from "@/ui/path";
import { HomeContext } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { useAction } from "@/ui/useAction";
import { Frame } from "./Frame";

const views = [
  ["wide", Monitor],
  ["phone", Smartphone],
  ["source", Code],
] as const;

interface Props {
  name: string;
  /** What the model wrote, and what the host made of it. */
  source: string;
  page: string;
  onClose: () => void;
}

/** A prototype at full size, where its own links, fields and folds work. */
export function Explorer({ name, source, page, onClose }: Props) {
  const [view, setView] = useState<(typeof views)[number][0]>("wide");
  const [saved, setSaved] = useState("");
  const saving = useAction();
  const home = use(HomeContext);
  const title = t.prototype.label(reveal(name));

  // The file is as harmless as the frame. Only its links within the page are spelled otherwise.
  async function save() {
    setSaved(await host().SaveAs(`${name}.html`, page.replaceAll('href="about:srcdoc#', 'href="#')));
  }

  return (
    <Dialog title={title} onClose={onClose} className="h-full max-w-7xl">
      <div className="flex min-h-0 flex-1 justify-center bg-sunken p-3">
        {view === "source" ? (
          <pre
            role="group"
            aria-label={t.prototype.views.source}
            tabIndex={0}
            className="w-full overflow-y-auto rounded-lg border bg-paper p-4 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere"
          >
            <Plain text={source} multiline />
          </pre>
        ) : (
          <Frame
            page={page}
            title={title}
            className={clsx(
              "h-full rounded-lg border border-dashed border-edge",
              view === "phone" ? "w-98" : "w-full",
            )}
          />
        )}
      </div>
      <Note tone="bad" text={saving.error} className="rounded-none px-5" />
      <Note
        tone="good"
        text={saved && t.prototype.saved(shortPath(saved, home))}
        className="rounded-none px-5"
      />
      <div className="flex items-center gap-1 border-t py-2.5 pr-3 pl-5">
        <p className="min-w-0 flex-1 pr-3 text-xs text-muted">{t.prototype.caution}</p>
        {views.map(([choice, icon]) => (
          <Button
            key={choice}
            look="ghost"
            icon={icon}
            aria-pressed={view === choice}
            className="aria-pressed:bg-wash aria-pressed:text-ink"
            onClick={() => setView(choice)}
          >
            {t.prototype.views[choice]}
          </Button>
        ))}
        <Button icon={Download} busy={saving.busy} className="ml-2" onClick={() => saving.run(save)}>
          {t.prototype.save}
        </Button>
      </div>
    </Dialog>
  );
}
