import { ShieldCheck } from "lucide-react";
import { t } from "@/i18n";
import { useStore } from "@/state/store";
import { baseName } from "@/ui/path";
import { reveal } from "@/ui/reveal";

/** Says that a conversation has read a folder that never leaves this PC, before the user meets a refusal. */
export function KeptLocal({ conversation }: { conversation: string }) {
  const folder = useStore((store) => store.conversations.find(({ id }) => id === conversation)?.local_only);
  if (!folder) return null;
  return (
    <p className="flex gap-1.5 px-3 pb-1.5 text-xs text-muted wrap-anywhere">
      <ShieldCheck className="text-good" />
      {t.folders.localOnly.conversation(reveal(baseName(folder)))}
    </p>
  );
}
