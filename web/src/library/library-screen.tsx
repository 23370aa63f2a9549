import type { ReactNode } from "react";
import { getInfo } from "../api/routes.js";
import { Empty, WhenLoaded } from "../ui/states.js";
import { Title } from "../ui/title.js";
import { useLoad } from "../ui/use-async.js";
import { FileImport } from "./file-import.js";
import { LibrarySearch } from "./library-search.js";

export function LibraryScreen(): ReactNode {
  const info = useLoad(getInfo);
  return (
    <div className="shell-column">
      <Title>Library</Title>
      <p className="shell-lede">Your own papers, searched beside the public sources. Duplicates are merged.</p>
      <FileImport onImported={info.reload} />
      <WhenLoaded loaded={info} what="the library">
        {({ libraryCount }) =>
          libraryCount > 0 ? (
            <LibrarySearch count={libraryCount} />
          ) : (
            <Empty title="The library is empty">
              <p>Add a database export or some PDFs, and you can search them here.</p>
            </Empty>
          )
        }
      </WhenLoaded>
    </div>
  );
}
