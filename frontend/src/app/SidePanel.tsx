import { Markdown } from "@/features/answer/Markdown";
import { Panel } from "@/features/panel/Panel";

const Uncited = ({ text }: { text: string }) => <Markdown text={text} citations={0} />;

export const SidePanel = () => <Panel Markdown={Uncited} />;
