import { useId, useState, type ComponentProps } from "react";
import { t } from "@/i18n";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Dialog } from "@/ui/Dialog";
import { LinkDialog, webAddress } from "@/ui/Link";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useStage, type Drawn } from "./context";
import { Icon } from "./Icon";
import { problemOf } from "./problems";
import { flatten, words } from "./view";

/** A button shows only the words and icons below it, so nothing in it can be a link or a field. */
function Face({ view, ...button }: Drawn & ComponentProps<typeof Button>) {
  const { variant, accessibility } = view.props;
  const parts = flatten(view).filter(({ component }) => component === "Text" || component === "Icon");
  const unspoken = parts.every(({ props }) => !props.text);
  const fallback =
    (view.action && "name" in view.action && view.action.name) || words(parts[0]?.props.name) || view.id;
  return (
    <Button
      look={variant === "primary" ? "primary" : variant === "borderless" ? "ghost" : "outline"}
      aria-label={unspoken ? accessibility?.label || fallback : undefined}
      title={accessibility?.description ?? accessibility?.label}
      className="h-auto! min-h-8 max-w-full self-center justify-self-start py-1 whitespace-normal! wrap-anywhere"
      {...button}
    >
      {parts.map((part, index) =>
        part.component === "Icon" ? (
          <Icon key={index} view={part} />
        ) : (
          <Plain key={index} text={part.props.text ?? ""} />
        ),
      )}
      {parts.length === 0 && fallback}
    </Button>
  );
}

export function PressButton({ view }: Drawn) {
  const { press, waiting } = useStage();
  const [asking, setAsking] = useState(false);
  const id = useId();
  const link = view.action && "url" in view.action ? view.action.url : undefined;
  const url = link === undefined ? undefined : webAddress(link);
  const problem = problemOf(view) ?? (link !== undefined && !url ? t.surface.badLink : undefined);
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 self-center">
      <Face
        view={view}
        disabled={problem !== undefined || (waiting && !url)}
        aria-describedby={problem && id}
        onClick={singleClick(() => (url ? setAsking(true) : press(view)))}
      />
      {problem && (
        <p id={id} className="text-xs text-muted wrap-anywhere">
          {problem}
        </p>
      )}
      {asking && url && <LinkDialog url={url} onClose={() => setAsking(false)} />}
    </div>
  );
}

/** Only the user opens it, and its title is the host's. It closes when one of its buttons starts a task. */
export function Modal({ view }: Drawn) {
  const { Draw, refusal, waiting } = useStage();
  const [open, setOpen] = useState(false);
  const [waited, setWaited] = useState(waiting);
  const [trigger, content] = view.children;
  if (waited !== waiting) {
    setWaited(waiting);
    if (waiting) setOpen(false);
  }
  if (!trigger || !content) return null;
  return (
    <>
      <Face view={trigger} aria-haspopup="dialog" onClick={() => setOpen(true)} />
      {open && (
        <Dialog
          title={t.surface.label}
          onClose={() => setOpen(false)}
          className="max-w-xl border-dashed border-edge"
        >
          <div className="grid grid-cols-1 gap-3 overflow-y-auto p-5 contain-paint">
            <Draw view={content} />
            <Note tone="bad" text={refusal} />
          </div>
          <p className="bg-sunken px-5 py-2 text-xs text-muted">{t.surface.origin}</p>
        </Dialog>
      )}
    </>
  );
}
