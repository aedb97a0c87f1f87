import { ShieldCheck, X } from "lucide-react";
import { useId, useRef, useState } from "react";
import type { Permit, Routine } from "@/bridge";
import { t } from "@/i18n";
import { formatParagraph } from "@/i18n/format";
import { Button, IconButton } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Plain } from "@/ui/Plain";
import { canNarrow, Narrowing } from "./Narrowing";

interface Props {
  routine: Routine;
  /** Said before a permit is narrowed. */
  warning?: string;
  /** Both get the grant as it would be. */
  onNarrow: (grant: Permit[]) => Promise<unknown>;
  onRemove: (grant: Permit[]) => void;
}

/** What a routine may do without a card, a sentence for each permit. */
export function Grant({ routine: { grant, notes }, warning, onNarrow, onRemove }: Props) {
  return (
    <>
      <ul aria-label={t.routines.grant} className="divide-y rounded-xl border bg-raised text-sm">
        {grant.length === 0 && <li className="px-4 py-2.5 text-muted">{t.routines.noGrant}</li>}
        {grant.map((permit, index) => (
          <Line
            // With the length, an open form does not pass to the next permit when one goes.
            key={`${index} of ${grant.length}`}
            permit={permit}
            warning={warning}
            onNarrow={(narrower) => onNarrow(grant.with(index, narrower))}
            onRemove={() => onRemove(grant.toSpliced(index, 1))}
          />
        ))}
      </ul>
      <p className="text-xs text-muted wrap-anywhere">
        <Plain text={formatParagraph(notes)} />
      </p>
    </>
  );
}

interface LineProps extends Pick<Props, "warning"> {
  permit: Permit;
  onNarrow: (permit: Permit) => Promise<unknown>;
  onRemove: () => void;
}

function Line({ permit, warning, onNarrow, onRemove }: LineProps) {
  const [open, setOpen] = useState(false);
  const line = useRef<HTMLDivElement>(null);
  const id = useId();
  const close = () => {
    setOpen(false);
    line.current?.querySelector("button")?.focus();
  };
  return (
    <li>
      <div ref={line} className="flex items-start gap-2 py-1.5 pr-2 pl-4">
        <ShieldCheck className="mt-1.5 text-muted" />
        <p id={id} className="min-w-0 flex-1 py-1 whitespace-pre-wrap wrap-anywhere">
          <Plain text={permit.words ?? ""} multiline />
        </p>
        {canNarrow(permit) && (
          <Button
            look="ghost"
            size="small"
            aria-describedby={id}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            {t.routines.narrow.open}
          </Button>
        )}
        <IconButton
          icon={X}
          label={t.routines.removing.label}
          aria-describedby={id}
          onClick={singleClick(onRemove)}
        />
      </div>
      {open && (
        <Narrowing
          permit={permit}
          warning={warning}
          onCancel={close}
          onApply={(narrower) => onNarrow(narrower).then(close)}
        />
      )}
    </li>
  );
}
