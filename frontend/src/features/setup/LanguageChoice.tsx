import type { Language } from "@/bridge";
import { t } from "@/i18n";
import { changePreferences } from "@/state/actions";
import { attempt, useSetup } from "@/state/store";
import { Choice, type Option } from "@/ui/Choice";

/** Each goes by its own name, for those who cannot read the present one. */
const languages: Option<Language>[] = [
  { value: "en", label: "English" },
  { value: "zh-CN", label: "简体中文" },
];

export function LanguageChoice() {
  const { language = "system" } = useSetup().preferences;
  return (
    <Choice
      label={t.language.label}
      options={[{ value: "system", label: t.language.system }, ...languages]}
      value={language}
      onChange={(language) => attempt(changePreferences(() => ({ language })))}
    />
  );
}
