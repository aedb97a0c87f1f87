import { onDemand } from "@/ui/onDemand";

/** Most cards and steps have no preview, and so never load its code. */
export const PreviewView = onDemand(async () => (await import("./PreviewView")).PreviewView);
