import { HardDrive, RefreshCw } from "lucide-react";
import { useEffect, useState } from "react";
import { host, type LocalServer } from "@/bridge";
import { t } from "@/i18n";
import { attempt } from "@/state/store";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Choice";

interface Props {
  address: string;
  onChoose: (server: LocalServer) => void;
}

/** Looks for model servers on this computer, and offers those that answer. */
export function LocalServers({ address, onChoose }: Props) {
  const [servers, setServers] = useState<LocalServer[]>();
  const searching = servers === undefined;
  useEffect(() => {
    if (!searching) return;
    const found = host().FindLocalServers();
    attempt(found);
    found.then(setServers, () => setServers([]));
  }, [searching]);

  return (
    <div className="relative">
      <Choice
        label={t.model.local}
        value={address}
        options={(servers ?? []).map(({ name, base_url, models }) => ({
          value: base_url,
          label: name,
          detail: t.model.models(models.length),
          icon: HardDrive,
        }))}
        onChange={(chosen) => servers?.filter(({ base_url }) => base_url === chosen).forEach(onChoose)}
      />
      {!servers?.length && (
        <p
          role="status"
          className="rounded-lg border border-dashed border-edge px-3 py-4.5 text-sm text-muted"
        >
          {searching ? t.model.searching : t.model.noneFound}
        </p>
      )}
      <Button
        look="ghost"
        size="small"
        icon={RefreshCw}
        busy={searching}
        className="absolute -top-1 right-0"
        onClick={() => setServers(undefined)}
      >
        {t.model.searchAgain}
      </Button>
    </div>
  );
}
