import { Eye, Hand, Zap } from "lucide-react";
import type { Mode } from "@/bridge";
import { t } from "@/i18n";
import type { Option } from "./Choice";

/** The modes that the window offers. */
export const modes = (): Option<Mode>[] => [
  { value: "ask", icon: Hand, ...t.modes.ask },
  { value: "auto", icon: Zap, ...t.modes.auto },
  { value: "read_only", icon: Eye, ...t.modes.read_only },
];
