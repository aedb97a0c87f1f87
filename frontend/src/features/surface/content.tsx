import clsx from "clsx";
import { AudioLines, CircleAlert, CircleCheck, Film, Image, Info, TriangleAlert } from "lucide-react";
import { t } from "@/i18n";
import { CodeBlock } from "@/ui/CodeBlock";
import { Link, webAddress } from "@/ui/Link";
import { useStage, type Drawn } from "./context";

const looks: Record<string, string> = {
  h1: "text-2xl font-semibold tracking-tight",
  h2: "text-xl font-semibold tracking-tight",
  h3: "text-[1.0625rem]/6 font-semibold tracking-tight",
  h4: "text-lg font-semibold",
  h5: "text-base font-semibold",
  caption: "text-sm text-muted",
};

/** A line by itself, such as "1.", ">100" or "$$$", is a label, and starts no list, quote or formula. */
function asLabel(text: string): string {
  if (text.includes("\n")) return text;
  if (/^[-*_#$~` ]+$/.test(text)) return text.replace(/\S/g, "\\$&");
  return text.replace(/^(\d*)([-+*.)](?=\s|$)|>)/, "$1\\$2");
}

function Prose({ text, className }: { text: string; className: string }) {
  const { Markdown } = useStage();
  return (
    <div className={clsx("markdown -mb-1 min-w-0", className)}>
      <Markdown text={asLabel(text)} citations={0} />
    </div>
  );
}

export function Text({ view: { props } }: Drawn) {
  const { text = "", variant = "" } = props;
  const [, level] = /^h(\d)$/.exec(variant) ?? [];
  if (!level) return <Prose text={text} className={looks[variant] ?? "text-base"} />;
  return (
    <div role={text ? "heading" : undefined} aria-level={text ? Number(level) + 1 : undefined}>
      <Prose text={text.replace(/^#+ /, "")} className={looks[variant] ?? ""} />
    </div>
  );
}

const info = { Icon: Info, box: "bg-accent/8", mark: "text-accent" };
const alerts: Record<string, typeof info> = {
  success: { Icon: CircleCheck, box: "bg-good/10", mark: "text-good" },
  warning: { Icon: TriangleAlert, box: "bg-warn/10", mark: "text-warn" },
  error: { Icon: CircleAlert, box: "bg-bad/10", mark: "text-bad" },
};

export function Alert({ view: { props } }: Drawn) {
  const { Icon, box, mark } = alerts[props.variant ?? ""] ?? info;
  return (
    <div role="note" className={clsx("flex gap-2.5 rounded-xl px-3.5 py-2.5", box)}>
      <Icon className={clsx("mt-0.75", mark)} />
      <div className="min-w-0 flex-1">
        {props.title && <p className={clsx("font-semibold wrap-anywhere", mark)}>{props.title}</p>}
        <Prose text={props.text ?? ""} className="text-base" />
      </div>
    </div>
  );
}

export function Code({ view: { props } }: Drawn) {
  // The colours of code are among the styles of Markdown.
  return (
    <div className="markdown -mb-1">
      <CodeBlock language={props.language ?? ""} text={props.code ?? ""} />
    </div>
  );
}

const thumbnails: Record<string, string> = {
  icon: "size-6 rounded-md",
  avatar: "size-10 rounded-full",
  smallFeature: "size-14 rounded-lg",
};

/** Stands for an image, a video or a sound. None is loaded: its address alone could carry the user's data away. */
export function Media({ view: { component, props } }: Drawn) {
  const [Icon, kind] =
    component === "Image"
      ? [Image, t.surface.image]
      : component === "Video"
        ? [Film, t.surface.video]
        : [AudioLines, t.surface.audio];
  const description = props.description || props.accessibility?.label;
  const thumbnail = thumbnails[props.variant ?? ""];
  if (thumbnail) {
    const label = description ? `${description} · ${kind}` : kind;
    return (
      <span
        role="img"
        aria-label={label}
        title={label}
        className={clsx("grid place-items-center bg-wash text-muted", thumbnail)}
      >
        <Icon />
      </span>
    );
  }
  const url = webAddress(props.url ?? "");
  return (
    <div className="flex items-center gap-3 self-start rounded-xl bg-wash px-3.5 py-2.5 text-sm">
      <Icon className="size-5! text-muted" />
      <div className="min-w-0 wrap-anywhere">
        {description && <p className="font-medium">{description}</p>}
        <p className="text-muted">
          {kind}
          {url && " · "}
          {url && <Link href={url.href}>{url.host}</Link>}
        </p>
      </div>
    </div>
  );
}
