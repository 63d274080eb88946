import { useMutation } from "@tanstack/react-query";
import type { Report } from "../../api/types";
import { TextArea } from "../../components/Form";
import { markdownOf } from "./markdown";

export function Sharing({ report }: { report: Report }) {
  const copying = useMutation({
    mutationFn: () => navigator.clipboard.writeText(markdownOf(report)),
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
          value={markdownOf(report)}
          readOnly
          autoFocus
          onFocus={({ target }) => target.select()}
        />
      )}
    </div>
  );
}
