import { SlidersHorizontal } from "lucide-react";
import { useState, type SubmitEvent } from "react";
import type { Vault, VaultCaps } from "@/bridge";
import { t } from "@/i18n";
import { formatSize } from "@/i18n/format";
import { setVaultCaps } from "@/state/actions";
import { Button } from "@/ui/Button";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";

const bytesOf = ({ gigabytes }: VaultCaps) => gigabytes * 1e9;

/** How full the vault is, and the way to its caps. */
export function Caps({ vault: { count, bytes, caps } }: { vault: Vault }) {
  const [editing, setEditing] = useState(false);
  const share = Math.min(bytes / bytesOf(caps), 1);
  const used = t.vault.used(formatSize(bytes), formatSize(bytesOf(caps)));
  return (
    <div className="flex items-center gap-5 rounded-xl border bg-raised px-4 py-3">
      <div className="min-w-0 flex-1 space-y-2">
        <p className="flex justify-between gap-3 text-sm">
          <span className="font-medium">{used}</span>
          <span className="text-muted">{t.vault.holds(count, caps.days)}</span>
        </p>
        <div
          role="meter"
          aria-label={t.vault.fullness}
          aria-valuenow={Math.round(share * 100)}
          aria-valuetext={used}
          className="h-1.5 rounded-full bg-wash"
        >
          {bytes > 0 && (
            <div
              className={`h-full min-w-1.5 rounded-full ${share >= 0.9 ? "bg-warn" : "bg-accent"}`}
              style={{ width: `${share * 100}%` }}
            />
          )}
        </div>
      </div>
      <Button icon={SlidersHorizontal} onClick={() => setEditing(true)}>
        {t.vault.caps}
      </Button>
      {editing && <CapsDialog caps={caps} onClose={() => setEditing(false)} />}
    </div>
  );
}

function CapsDialog({ caps, onClose }: { caps: VaultCaps; onClose: () => void }) {
  const [lowered, setLowered] = useState<VaultCaps>();
  const saving = useAction();
  const save = (wanted: VaultCaps) => setVaultCaps(wanted).then(onClose);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const wanted = { days: Number(form.get("days")), gigabytes: Number(form.get("gigabytes")) };
    if (wanted.days < caps.days || wanted.gigabytes < caps.gigabytes) setLowered(wanted);
    else saving.run(() => save(wanted));
  }

  const whole = { type: "number", required: true, min: 1 };
  return (
    <Dialog title={lowered ? t.vault.lowerTitle : t.vault.capsTitle} onClose={onClose} className="max-w-md">
      {lowered ? (
        <Confirm
          warning={t.vault.lowerWarning(lowered.days, formatSize(bytesOf(lowered)))}
          label={t.vault.lower}
          onConfirm={() => save(lowered)}
          onCancel={onClose}
        />
      ) : (
        <form onSubmit={submit} className="space-y-4 p-5">
          <p className="text-sm text-muted">{t.vault.capsLead}</p>
          <div className="flex gap-3">
            <Field label={t.vault.days} name="days" defaultValue={caps.days} max={3650} {...whole} />
            <Field
              label={t.vault.gigabytes}
              name="gigabytes"
              defaultValue={caps.gigabytes}
              max={100_000}
              {...whole}
            />
          </div>
          <Note tone="bad" text={saving.error} />
          <div className="flex justify-end gap-2">
            <Button onClick={onClose}>{t.common.cancel}</Button>
            <Button type="submit" look="primary" busy={saving.busy}>
              {t.vault.save}
            </Button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
