import { useCombobox } from "downshift";
import { useState, type KeyboardEvent } from "react";
import { useNavigate } from "react-router-dom";
import { alertUrl, pageUrl } from "../routes";
import { inProject, route } from "../api/hooks";
import type { Hit } from "../api/types";
import { clipped } from "../format/text";
import { useCommitNames } from "./useCommitNames";

function urlOf(project: string, { kind, key, metric }: Hit): string {
  if (kind === "alert") return alertUrl(project, Number(key));
  return kind === "commit"
    ? pageUrl({ project }, "runs", { commit: key })
    : pageUrl({ project }, "benchmark", { benchmark: key, metric });
}

export function Search({ project }: { project: string }) {
  const names = useCommitNames();
  const navigate = useNavigate();
  const [text, setText] = useState("");
  const q = text.trim();
  const found = route.useQuery("get", "/api/v1/projects/{name}/search", inProject(project, { q }), {
    enabled: q !== "",
  });
  const hits = found.data?.items ?? [];
  function open(hit?: Hit | null) {
    if (!hit) return;
    setText("");
    navigate(urlOf(project, hit));
  }
  function awaitFirstHit(event: KeyboardEvent) {
    if (event.key !== "Enter" || q === "" || !found.isPending) return;
    Object.assign(event.nativeEvent, { preventDownshiftDefault: true });
    void found.refetch({ cancelRefetch: false }).then(({ data }) => open(data?.items[0]));
  }
  const box = useCombobox({
    items: hits,
    inputValue: text,
    selectedItem: null,
    defaultHighlightedIndex: 0,
    itemToString: () => "",
    stateReducer: (state, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputBlur ? { ...state, isOpen: false } : changes,
    onSelectedItemChange: ({ selectedItem }) => open(selectedItem),
  });
  const unlabelled = { "aria-labelledby": undefined };
  return (
    <div className="search" role="search">
      <input
        {...box.getInputProps({
          onChange: (event) => setText(event.currentTarget.value),
          onKeyDown: awaitFirstHit,
        })}
        {...unlabelled}
        aria-label="Search"
        placeholder="Search"
        title="Finds a benchmark, a commit or an alert"
        maxLength={200}
      />
      <ul {...box.getMenuProps({ "aria-label": "Results" })} {...unlabelled} className="hits">
        {box.isOpen &&
          hits.map((hit, index) => (
            <li
              key={`${hit.kind} ${hit.key} ${hit.metric}`}
              {...box.getItemProps({ item: hit, index })}
              className={index === box.highlightedIndex ? "highlighted" : undefined}
            >
              <span className="badge">{hit.kind}</span>{" "}
              {hit.kind === "commit" && !names.isLabel(hit.key) && (
                <code>{names.show(hit.key)} </code>
              )}
              {hit.machine && <span className="muted">{`#${hit.key} on ${hit.machine}: `}</span>}
              {clipped(hit.label, 110)}
            </li>
          ))}
      </ul>
      {box.isOpen && q && hits.length === 0 && !found.isPending && (
        <p className="hits" role="status">
          {found.isError ? "The search failed. Try again." : "Nothing matches. Try fewer words."}
        </p>
      )}
    </div>
  );
}
