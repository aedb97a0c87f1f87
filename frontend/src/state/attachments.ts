// The attachments of drafts. The host checks each. It holds an image, and of another file only learns the path.
import { host, locateFiles, type Reference } from "@/bridge";
import { t } from "@/i18n";
import { attempt, showNotice, useStore, type Attachment, type Store } from "./store";

// The host has the same limits. These spare it the transfer.
const most = { image: 8, file: 50 };
const megabytes = { image: 15, file: 50 };

const none: Attachment[] = [];

/** Selects the attachments of the open conversation's draft. */
export const attachmentsOf = ({ attachments, current }: Store) => attachments[current ?? ""] ?? none;

export const isReady = ({ id, file }: Attachment) => Boolean(id ?? file);

export function changeAttachments(
  conversation: string | undefined,
  change: (attachments: Attachment[]) => Attachment[],
): void {
  const key = conversation ?? "";
  useStore.setState(({ attachments }) => ({
    attachments: { ...attachments, [key]: change(attachments[key] ?? none) },
  }));
}

/** Replaces an attachment, in whichever draft it is by now. Returns false if it is in none. */
function replace(old: Attachment, by?: Attachment): boolean {
  const found = Object.entries(useStore.getState().attachments).find(([, list]) => list.includes(old));
  if (!found) return false;
  const [key, list] = found;
  const twice = by?.file && list.some(({ file }) => file?.path === by.file?.path);
  changeAttachments(key, () => list.toSpliced(list.indexOf(old), 1, ...(by && !twice ? [by] : [])));
  return true;
}

export function detach(attachment: Attachment): void {
  replace(attachment);
  if (attachment.id) attempt(host().Detach(attachment.id));
}

/** Adds to the open draft, where it waits until the host has it. A notice says why one is refused. */
function attach(waiting: Attachment, handOver: () => Promise<Partial<Attachment>>): void {
  const store = useStore.getState();
  const { kind } = waiting;
  if (attachmentsOf(store).filter((other) => other.kind === kind).length >= most[kind])
    return showNotice(t.attachments.tooMany[kind](most[kind]));
  changeAttachments(store.current, (list) => [...list, waiting]);
  handOver().then(
    (taken) => replace(waiting, { ...waiting, ...taken }) || detach({ ...waiting, ...taken }),
    (rejection: unknown) => replace(waiting) && showNotice(rejection),
  );
}

const kindOf = (name: string) => (/\.(png|jpe?g|gif|webp|bmp|tiff?)$/i.test(name) ? "image" : "file");

const asFile = (file: Reference) => ({ file });

/** Attaches what the page was given. A file other than an image is copied only if its path cannot be had. */
export function attachFiles(files: Iterable<File>): void {
  const others = [...files].filter(({ name }) => kindOf(name) === "file");
  const located = others.length > 0 && locateFiles(others);
  for (const file of files) {
    const { name, size } = file;
    const kind = kindOf(name);
    if (kind === "file" && located) continue;
    if (size > megabytes[kind] * 2 ** 20) showNotice(t.attachments.tooLarge[kind](name, megabytes[kind]));
    else if (kind === "image") attach({ kind, name }, async () => host().Attach(name, await base64(file)));
    else attach({ kind, name }, async () => asFile(await host().ReferToCopy(name, await base64(file))));
  }
}

export function attachPaths(paths: string[]): void {
  for (const path of paths) {
    if (kindOf(path) === "image") attach({ kind: "image", name: path }, () => host().AttachFile(path));
    else referTo(path);
  }
}

/** Attaches a file or folder by its path, even if it is an image. */
export function referTo(path: string): void {
  attach({ kind: "file", name: path }, () => host().Refer(path).then(asFile));
}

function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(t.attachments.unreadable(file.name)));
    reader.readAsDataURL(file);
  });
}
