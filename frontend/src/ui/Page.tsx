import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { useEffect, type ReactNode, type RefObject } from "react";
import { t } from "@/i18n";
import { Button } from "./Button";
import { Note } from "./Note";

export type TitleRef = RefObject<HTMLHeadingElement | null>;

interface Props {
  titleRef: TitleRef;
  words: { title: string; lead: string };
  /** Why the page could not be fetched. */
  error: string | undefined;
  onRetry: () => void;
  className?: string;
  children: ReactNode;
}

/** A page. Its title takes the focus when it opens, so that Tab goes on into it. */
export function Page({ titleRef, words, error, onRetry, className, children }: Props) {
  useEffect(() => titleRef.current?.focus(), [titleRef]);
  const retry = (
    <Button size="small" onClick={onRetry}>
      {t.common.retry}
    </Button>
  );
  return (
    <div className="relative min-h-16 flex-1">
      <div className="absolute inset-0 overflow-y-scroll pl-2.5">
        <div className={clsx("column flex flex-col gap-3 pb-4", className)}>
          <div className="mb-2">
            <h1 ref={titleRef} tabIndex={-1} className="text-2xl font-semibold tracking-tight outline-none">
              {words.title}
            </h1>
            <p className="mt-1 text-muted">{words.lead}</p>
          </div>
          <Note tone="bad" text={error} action={retry} />
          {children}
        </div>
      </div>
      <div className="pointer-events-none absolute inset-x-2.5 bottom-0 h-4 bg-linear-to-t from-paper" />
    </div>
  );
}

/** Stands in for a list that has nothing in it. */
export function Empty(props: { icon: LucideIcon; title: string; children: ReactNode }) {
  const { icon: Icon, title, children } = props;
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center py-16 text-center">
      <span className="mb-4 grid size-12 place-items-center rounded-2xl bg-wash text-muted">
        <Icon className="size-5.5" />
      </span>
      <h2 className="text-lg font-medium">{title}</h2>
      <p className="mt-1 text-sm text-muted">{children}</p>
    </div>
  );
}
