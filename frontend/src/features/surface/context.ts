import { createContext, use, type ComponentType, type ReactNode } from "react";
import type { Field, View } from "./view";

export type Markdown = ComponentType<{ text: string; citations: number }>;

/** What the components of one surface share. */
export interface Stage {
  Markdown: Markdown;
  Draw: (props: { view: View }) => ReactNode;
  enter: (field: Field, value: unknown) => void;
  press: (button: View) => void;
  /** Presses the button that Enter in a field stands for, if there is one. */
  submit: () => void;
  /** True while no press can be taken. */
  waiting: boolean;
  /** True once a press was held back, when every field shows its problem. */
  insistent: boolean;
  /** Why the latest press was not sent. */
  refusal?: string;
}

export const StageContext = createContext<Stage | undefined>(undefined);

export function useStage(): Stage {
  const stage = use(StageContext);
  if (!stage) throw new Error("a component is drawn outside its surface");
  return stage;
}

export interface Drawn {
  view: View;
}
