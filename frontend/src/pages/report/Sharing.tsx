import { useMutation } from "@tanstack/react-query";
import type { Report } from "../../api/types";
import { TextArea } from "../../components/Form";

export function Sharing({ report }: { report: Report }) {
  const markdown = report.document ?? "";
  const copying = useMutation({
    mutationFn: () => navigator.clipboard.writeText(markdown),
  });
  return (
    <div className="controls">
      <button onClick={() => copying.mutate()}>Copy as Markdown</button>
      <button onClick={() => print()}>Print</button>
      <span role="status">{copying.isSuccess && "Copied."}</span>
      {/* Browsers give no clipboard to a page that is served over plain HTTP. */}
      {copying.isError && (
        <TextArea
          label="The browser refused the clipboard, so copy it from here"
          rows={10}
          value={markdown}
          readOnly
          autoFocus
          onFocus={({ target }) => target.select()}
        />
      )}
    </div>
  );
}
