import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { copyText } from "@/bridge";
import { t } from "@/i18n";
import { IconButton } from "./Button";

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false);
  const reset = () => setCopied(false);
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? t.common.copied : label}
      onClick={() => void copyText(text).then(() => setCopied(true), reset)}
      onBlur={reset}
      onPointerLeave={reset}
    />
  );
}
