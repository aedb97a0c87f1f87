import { CircleCheck, X } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Effect, VaultItem } from "@/bridge";
import { t } from "@/i18n";
import { IconButton } from "@/ui/Button";
import { Changes } from "@/ui/Changes";

export interface Restoration {
  items: VaultItem[];
  effects: Effect[];
}

/** Says where items went. It takes the focus, since the button that restored them has gone with them. */
export function Restored({ restoration, onClose }: { restoration: Restoration; onClose: () => void }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.focus(), [restoration]);
  const restored = restoration.effects.filter((effect) => effect.restored);
  const origins = new Set(restoration.items.map(({ path }) => path));
  const renamed = restored.filter(({ path = "" }) => !origins.has(path)).length;
  return (
    <div
      ref={box}
      role="status"
      tabIndex={-1}
      className="max-h-[32vh] shrink-0 animate-rise overflow-y-auto rounded-xl border bg-raised shadow-soft outline-none"
    >
      <div className="flex items-center gap-2.5 py-2 pr-3 pl-4 text-sm">
        <CircleCheck className="text-good" />
        <p className="flex-1">
          <span className="font-medium">{t.vault.restored(restored.length)}</span>{" "}
          {renamed > 0 && <span className="text-muted">{t.vault.beside(renamed)}</span>}
        </p>
        <IconButton icon={X} label={t.common.dismiss} onClick={onClose} />
      </div>
      <Changes changes={restored} />
    </div>
  );
}
