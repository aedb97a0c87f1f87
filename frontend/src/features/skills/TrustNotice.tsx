import { useCallback } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { showLibrary } from "@/state/library";
import { useSetup } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";

/** Says so if the workspace has instructions or skills that a new task would not use. */
export function TrustNotice() {
  const [workspace] = useSetup().folders;
  const { value } = useFetched(
    useCallback(async () => (workspace ? host().Skills() : undefined), [workspace]),
  );
  const review = (
    <Button size="small" onClick={() => showLibrary("skills")}>
      {t.skills.review}
    </Button>
  );
  return <Note tone="info" text={value?.awaits_trust ? t.skills.awaits : undefined} action={review} />;
}
