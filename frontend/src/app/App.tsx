import { useEffect, useLayoutEffect } from "react";
import { t, useLanguage } from "@/i18n";
import { followPresence } from "@/state/presence";
import { useStore } from "@/state/store";
import { connect } from "@/state/sync";
import { Boundary } from "@/ui/Boundary";
import { Button } from "@/ui/Button";
import { restCaret } from "@/ui/caret";
import { Logo } from "@/ui/Logo";
import { onDemand } from "@/ui/onDemand";
import { HomeContext } from "@/ui/PathText";
import { Notice } from "./Notice";
import { Shell } from "./Shell";

const Welcome = onDemand(async () => (await import("@/features/setup/Welcome")).Welcome);

export function App() {
  const setup = useStore((store) => store.setup);
  const notice = useStore((store) => store.notice);
  const theme = setup?.preferences.theme;
  useLanguage();
  useEffect(() => followPresence(), []);
  useEffect(() => restCaret(), []);
  useEffect(() => connect(), []);
  useLayoutEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);

  if (!setup) return notice ? <Stuck cause={notice} /> : null;
  return (
    <Boundary fallback={<Stuck cause={t.common.crashed} />}>
      <HomeContext value={setup.home}>
        {setup.preferences.welcomed ? <Shell /> : <Welcome />}
        <Notice />
      </HomeContext>
    </Boundary>
  );
}

function Stuck({ cause }: { cause: string }) {
  return (
    <main className="flex h-full flex-col items-center justify-center gap-5 p-8 text-center">
      <Logo large />
      <p role="alert" className="max-w-lg text-lg wrap-anywhere">
        {cause}
      </p>
      <Button onClick={() => location.reload()}>{t.common.reload}</Button>
    </main>
  );
}
