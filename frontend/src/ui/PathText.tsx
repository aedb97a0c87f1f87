import { createContext, use } from "react";
import { baseName, isWebAddress, shortPath } from "./path";
import { Plain } from "./Plain";
import { reveal } from "./reveal";

/** The user's home folder, which paths show as "~". */
export const HomeContext = createContext("");

/** Shows a path in full, its folders fainter than its name. It wraps, before the name if it can, so no ending is cut off. */
export function PathText({ path }: { path: string }) {
  const short = shortPath(path, use(HomeContext));
  const nameAt = isWebAddress(path) ? 0 : Math.max(short.lastIndexOf(baseName(path)), 0);
  return (
    <span title={reveal(path)} className="whitespace-pre-wrap wrap-anywhere">
      <span className="text-muted">
        <Plain text={short.slice(0, nameAt)} />
      </span>
      {nameAt > 0 && <wbr />}
      <Plain text={short.slice(nameAt)} />
    </span>
  );
}
