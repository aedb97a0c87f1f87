import clsx from "clsx";
import { BadgeCheck, Type, TriangleAlert, ZoomIn, ZoomOut } from "lucide-react";
import { useCallback, useDeferredValue, useState, type ComponentType } from "react";
import { host, type Sheet, type Spot } from "@/bridge";
import { t } from "@/i18n";
import { showExhibit } from "@/state/panel";
import { useFetched } from "@/state/useFetched";
import { Boundary } from "@/ui/Boundary";
import { Button, IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { isWebAddress } from "@/ui/path";
import { Plain } from "@/ui/Plain";
import { Entries } from "@/ui/preview/Entries";
import { GridView } from "@/ui/preview/GridView";
import { Remarks } from "@/ui/preview/Remarks";
import { ExhibitTitle } from "./ExhibitTitle";
import { Openers } from "./FileCard";
import { Pager } from "./Pager";
import { PagePicture, PageProse, PageText } from "./Sheet";
import { SheetTabs } from "./SheetTabs";
import { Failure, Loading } from "./Status";

/** Shows Markdown as an answer does. */
export type Formatter = ComponentType<{ text: string }>;

const [zoomStep, mostZoom] = [0.5, 3];

/** A page is drawn at widths this far apart, so that dragging the panel's edge seldom draws it again. */
const pixelStep = 400;

/** A file that a task read or wrote, a page at a time, with the spot's quote marked. */
export function Viewer({ spot, width, Markdown }: { spot: Spot; width: number; Markdown: Formatter }) {
  const [turnedTo, setTurnedTo] = useState<number>();
  const [zoom, setZoom] = useState(1);
  const [plain, setPlain] = useState(false);
  const pixels = Math.ceil((width * zoom * Math.max(devicePixelRatio, 1.5)) / pixelStep) * pixelStep;
  const { value, error } = useFetched(
    useCallback(async () => {
      const wanted = turnedTo ? { ...spot, page: turnedTo, quote: "" } : spot;
      return { sheet: await host().View(wanted, pixels), sought: Boolean(wanted.quote) };
    }, [spot, turnedTo, pixels]),
  );

  // The quote may be on another page than was cited, and only its own page is asked to mark it.
  const [quotePage, setQuotePage] = useState<number>();
  if (value?.sought && value.sheet.page !== quotePage) setQuotePage(value.sheet.page);
  const turn = (page: number) => setTurnedTo(page === quotePage ? undefined : page);

  const sheet = error ? undefined : value?.sheet;
  const path = value?.sheet.path ?? spot.path;
  const formatted = /\.(md|markdown)$/i.test(path) && !spot.quote && sheet?.page_count === 1;
  const pictured = Boolean(sheet?.picture) && !plain;
  const hasText = Boolean(sheet && sheet.before + sheet.quote + sheet.after);
  const styled = Boolean(sheet?.picture ?? sheet?.grid ?? sheet?.entries ?? sheet?.prose) || formatted;
  return (
    <>
      <ExhibitTitle path={path}>
        <Openers path={path} />
      </ExhibitTitle>
      <Failure text={error} />
      {spot.quote && sheet && <Quote spot={spot} sheet={sheet} sought={value?.sought ?? false} />}
      {sheet?.changed && <Note tone="warn" text={t.viewer.changed} className="mx-3 mb-3" />}
      {sheet && isWebAddress(path) && (
        <p className="mx-4 mb-3 text-xs text-muted">{sheet.unread ? t.web.unread : t.web.asRead}</p>
      )}
      {!value && !error && <Loading />}
      {sheet && <SheetTabs sheet={sheet} onTurn={turn} />}
      {sheet && (
        <div
          key={sheet.page}
          role="group"
          aria-label={t.viewer.document}
          tabIndex={0}
          className={clsx(
            "relative isolate min-h-0 flex-1 overflow-auto border-t -outline-offset-2",
            !pictured && (styled && !plain && !formatted ? "bg-raised" : "bg-paper"),
          )}
        >
          {pictured ? (
            <PagePicture sheet={sheet} zoom={zoom} />
          ) : sheet.grid && !plain ? (
            <GridView grid={sheet.grid} label={sheet.label ?? t.answer.table} quoted />
          ) : sheet.entries && !plain ? (
            <Entries entries={sheet.entries} />
          ) : sheet.prose && hasText && !plain ? (
            <PageProse sheet={sheet} />
          ) : formatted && hasText && !plain ? (
            <Formatted sheet={sheet} Markdown={Markdown} />
          ) : (
            !sheet.unread && <PageText sheet={sheet} />
          )}
        </div>
      )}
      {!plain && <Remarks charts={sheet?.grid?.charts} notes={sheet?.grid?.notes} />}
      {value && (value.sheet.page_count > 1 || styled) && (
        <div className="mt-auto flex h-11 shrink-0 items-center gap-0.5 border-t px-3">
          <Pager page={turnedTo ?? value.sheet.page} count={value.sheet.page_count} onTurn={turn} />
          <span className="min-w-0 flex-1 truncate px-2 text-sm text-muted">
            <Plain text={sheet?.label ?? ""} />
          </span>
          {pictured && <Zoom zoom={zoom} onZoom={setZoom} />}
          {styled && (hasText || plain) && (
            <IconButton
              icon={Type}
              label={t.viewer.asText}
              aria-pressed={plain}
              className="aria-pressed:bg-wash aria-pressed:text-ink"
              onClick={() => setPlain(!plain)}
            />
          )}
        </div>
      )}
    </>
  );
}

/** The cited words. Whether they are there is known only while the sheet is the one that was searched for them. */
function Quote({ spot, sheet, sought }: { spot: Spot; sheet: Sheet; sought: boolean }) {
  return (
    <div className="mx-3 mb-3 rounded-xl border bg-raised px-3.5 pt-2.5 pb-1 text-sm">
      <blockquote className="line-clamp-3 border-l-2 border-accent pl-2.5 wrap-anywhere">
        <Plain text={spot.quote ?? ""} multiline />
      </blockquote>
      <div className="flex min-h-8 items-center">
        {sought ? (
          <p className={clsx("flex items-center gap-1.5 text-xs", sheet.quote ? "text-good" : "text-warn")}>
            {sheet.quote ? <BadgeCheck /> : <TriangleAlert />}
            {sheet.quote ? t.answer.quoteChecked : t.viewer.quoteLost}
          </p>
        ) : (
          <Button look="ghost" size="small" className="-ml-2" onClick={() => showExhibit({ spot })}>
            {t.viewer.toQuote}
          </Button>
        )}
      </div>
    </div>
  );
}

function Formatted({ sheet, Markdown }: { sheet: Sheet; Markdown: Formatter }) {
  const text = useDeferredValue(sheet.before + sheet.after, "");
  return (
    <Boundary fallback={<PageText sheet={sheet} />}>
      <div className="markdown px-5 py-4">
        <Markdown text={text} />
      </div>
    </Boundary>
  );
}

function Zoom({ zoom, onZoom }: { zoom: number; onZoom: (zoom: number) => void }) {
  return (
    <>
      <IconButton
        icon={ZoomOut}
        label={t.viewer.zoomOut}
        aria-disabled={zoom === 1}
        className="aria-disabled:opacity-40"
        onClick={() => onZoom(Math.max(zoom - zoomStep, 1))}
      />
      <IconButton
        icon={ZoomIn}
        label={t.viewer.zoomIn}
        aria-disabled={zoom === mostZoom}
        className="aria-disabled:opacity-40"
        onClick={() => onZoom(Math.min(zoom + zoomStep, mostZoom))}
      />
    </>
  );
}
