import clsx from "clsx";
import { FileSearch, FolderSearch, X } from "lucide-react";
import { Slider as Radix } from "radix-ui";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { formatNumber } from "@/i18n/format";
import { Button, IconButton } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { sends } from "@/ui/keys";
import { Note } from "@/ui/Note";
import { PathText } from "@/ui/PathText";
import { useAction } from "@/ui/useAction";
import { useStage, type Drawn } from "./context";
import { inputLook, Labelled } from "./Labelled";
import { strings, words } from "./view";

const numberOf = (value: unknown) => (typeof value === "number" ? value : undefined);

export function TextField({ view }: Drawn) {
  const { variant, value } = view.props;
  const { submit } = useStage();
  return (
    <Labelled view={view} hint={variant === "obscured" ? t.surface.secret : undefined}>
      {(wiring, enter) =>
        variant === "longText" ? (
          <textarea
            {...wiring}
            rows={3}
            value={words(value)}
            onChange={(event) => enter(event.target.value)}
            className={clsx(inputLook, "py-1.5")}
          />
        ) : (
          <input
            {...wiring}
            type={variant === "obscured" ? "password" : "text"}
            inputMode={variant === "number" ? "decimal" : undefined}
            autoComplete="off"
            onKeyDown={(event) => sends(event) && submit()}
            value={words(value)}
            onChange={(event) => enter(event.target.value)}
            className={inputLook}
          />
        )
      }
    </Labelled>
  );
}

export function NumberField({ view }: Drawn) {
  const { value, min, max, step, unit } = view.props;
  const { submit } = useStage();
  return (
    <Labelled view={view}>
      {(wiring, enter) => (
        <div className="flex items-center gap-2">
          <input
            {...wiring}
            type="number"
            min={numberOf(min)}
            max={numberOf(max)}
            step={step ?? "any"}
            onKeyDown={(event) => sends(event) && submit()}
            value={numberOf(value) ?? ""}
            onChange={({ target }) =>
              enter(Number.isFinite(target.valueAsNumber) ? target.valueAsNumber : null)
            }
            className={clsx(inputLook, "tabular-nums")}
          />
          {unit && <span className="max-w-1/2 shrink-0 truncate text-sm text-muted">{unit}</span>}
        </div>
      )}
    </Labelled>
  );
}

export function CheckBox({ view }: Drawn) {
  return (
    <Labelled view={view} inline>
      {(wiring, enter) => (
        <Checkbox {...wiring} checked={view.props.value === true} onCheckedChange={enter} />
      )}
    </Labelled>
  );
}

export function Slider({ view }: Drawn) {
  const [min, max] = [numberOf(view.props.min) ?? 0, numberOf(view.props.max) ?? 100];
  const value = numberOf(view.props.value) ?? min;
  const step = max - min <= 1 ? 0.01 : Number.isInteger(min) && Number.isInteger(max) ? 1 : 0.1;
  return (
    <Labelled view={view} reading={formatNumber(value)}>
      {(wiring, enter) => (
        <Radix.Root
          min={min}
          max={max}
          step={step}
          value={[value]}
          onValueChange={([moved]) => enter(moved)}
          className="relative flex h-5 touch-none items-center"
        >
          <Radix.Track className="relative h-1 flex-1 rounded-full bg-edge">
            <Radix.Range className="absolute h-full rounded-full bg-accent" />
          </Radix.Track>
          <Radix.Thumb
            {...wiring}
            className="block size-4 cursor-grab rounded-full border-2 border-accent bg-raised"
          />
        </Radix.Root>
      )}
    </Labelled>
  );
}

/** Returns an ISO 8601 moment as an input of this type holds it, which is in local time. */
function forInput(type: string, moment: unknown): string {
  let text = words(moment);
  const date = new Date(text);
  if (/T.*(Z|[+-]\d\d:?\d\d)$/.test(text) && !Number.isNaN(date.getTime())) {
    text = new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString();
  }
  const [day = ""] = /^\d{4,}-\d\d-\d\d/.exec(text) ?? [];
  const [time = ""] = /\d\d:\d\d/.exec(text) ?? [];
  if (type === "time") return time;
  return type === "date" || !day ? day : `${day}T${time || "00:00"}`;
}

export function DateTimeInput({ view }: Drawn) {
  const { enableDate, enableTime, value, min, max } = view.props;
  const type = !enableTime ? "date" : enableDate ? "datetime-local" : "time";
  return (
    <Labelled view={view}>
      {(wiring, enter) => (
        <input
          {...wiring}
          type={type}
          min={forInput(type, min)}
          max={forInput(type, max)}
          value={forInput(type, value)}
          onChange={(event) => enter(event.target.value)}
          className={inputLook}
        />
      )}
    </Labelled>
  );
}

export function FilePicker({ view }: Drawn) {
  const { variant = "file", extensions = [] } = view.props;
  const paths = strings(view.props.value);
  const picking = useAction();
  const pick = (enter: (paths: string[]) => void) =>
    picking.run(async () => {
      const picked = await host().PickPaths(variant, extensions);
      if (picked.length > 0) enter(variant === "files" ? [...new Set([...paths, ...picked])] : picked);
    });
  return (
    <Labelled view={view}>
      {(wiring, enter) => (
        <div role="group" {...wiring} aria-invalid={undefined} className="space-y-1.5">
          {paths.map((path, index) => (
            <div
              key={index}
              className="flex items-center justify-between gap-2 rounded-lg bg-wash py-0.5 pr-0.5 pl-2.5 text-sm"
            >
              <PathText path={path} />
              <IconButton
                icon={X}
                label={t.surface.unpick}
                onClick={() => enter(paths.toSpliced(index, 1))}
              />
            </div>
          ))}
          <Button
            icon={variant === "folder" ? FolderSearch : FileSearch}
            busy={picking.busy}
            onClick={() => pick(enter)}
          >
            {variant === "folder"
              ? t.surface.pickFolder
              : variant === "files"
                ? t.surface.pickFiles
                : t.surface.pickFile}
          </Button>
          <Note tone="bad" text={picking.error} />
        </div>
      )}
    </Labelled>
  );
}
