import { formatNumber } from "@/i18n/format";

export const count = (n: number, noun: string) => `${formatNumber(n)} ${noun}${n === 1 ? "" : "s"}`;
