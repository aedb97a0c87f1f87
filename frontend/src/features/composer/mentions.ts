// "@" picks a file from the granted folders.
import { FileText, Folder } from "lucide-react";
import { useCallback } from "react";
import { host, type Reference } from "@/bridge";
import { t } from "@/i18n";
import { referTo } from "@/state/attachments";
import { useSetup } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { baseName, folderOf, shortPath } from "@/ui/path";
import type { Offer } from "./Completions";

/** Chinese has no space before a word, so only what makes an email address rules one out. */
const mention = /(?<![\w.])[@＠]([^\s@＠]{0,100})$/;

const useFiles = (typed: string | undefined) =>
  useFetched(
    useCallback(
      async () => (typed === undefined ? undefined : { typed, files: await host().FindFiles(typed) }),
      [typed],
    ),
  );

/** Offers the files for a mention that ends at the caret. Choosing one attaches it, and writes its name out. */
export function useMentions(
  beforeCaret: string,
  replace: (from: number, text: string) => void,
): Offer | undefined {
  const { home } = useSetup();
  const match = mention.exec(beforeCaret);
  const typed = match?.[1];
  const { value, error } = useFiles(typed);
  if (!match) return undefined;
  const complete = ({ path, folder }: Reference) => ({
    key: path,
    icon: folder ? Folder : FileText,
    label: baseName(path),
    detail: shortPath(folderOf(path), home),
    choose() {
      referTo(path);
      replace(match.index, `${baseName(path)} `);
    },
  });
  return {
    title: t.mentions.title,
    completions: value?.files.map(complete) ?? [],
    empty: error ?? (value ? t.mentions.none : t.mentions.looking),
    stale: !error && value?.typed !== typed,
  };
}
