import { host } from "@/bridge";
import { useLibraryVersion } from "@/state/library";
import { useFetched } from "@/state/useFetched";
import { Note } from "@/ui/Note";
import { SearchDownloads, SearchProgress } from "./SearchDownloads";
import { SearchModelsForm } from "./SearchModelsForm";
import { SharedLibrary } from "./SharedLibrary";

const fetchSetup = () => host().SearchSetup();

/** What finds passages by their meaning. The host says when any of it has changed. */
export function SearchPage() {
  const { value: setup, error } = useFetched(fetchSetup, useLibraryVersion());
  return (
    <div className="space-y-6 pb-6 text-sm">
      <Note tone="bad" text={error} />
      {setup && (
        <>
          <SearchModelsForm setup={setup} />
          <SearchProgress key={JSON.stringify(setup.models)} setup={setup} />
          <SearchDownloads setup={setup} />
        </>
      )}
      <SharedLibrary />
    </div>
  );
}
