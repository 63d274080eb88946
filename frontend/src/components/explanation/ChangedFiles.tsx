import type { JobExplanation } from "../../api/types";
import { counted } from "../../format/text";
import { Table } from "../Table";

const MOST_SHOWN_AT_FIRST = 8;

interface Props {
  files: JobExplanation["changed_files"];
  count: number;
}

/** The diffstat. Installed releases have none. */
export function ChangedFiles({ files, count }: Props) {
  if (count === 0) return null;
  return (
    <details open={count <= MOST_SHOWN_AT_FIRST}>
      <summary>
        {counted(count, "file", "files")} changed
        {files.length < count && `; these ${files.length} most`}
      </summary>
      <Table
        label="Changed files"
        rows={files}
        columns={[
          { title: "File", wraps: true, cell: (file) => file.path },
          { title: "Lines added", numeric: true, cell: (file) => file.added },
          { title: "Lines removed", numeric: true, cell: (file) => file.removed },
        ]}
      />
    </details>
  );
}
