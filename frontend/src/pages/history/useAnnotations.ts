import { useQuery } from "@tanstack/react-query";
import { alertUrl } from "../../routes";
import { alertsQuery } from "../../api/alerts";
import { inProject, route } from "../../api/hooks";
import type { History, CommitAnnotation } from "../../charts/history/data";
import { isFactOf, nodeKindsOf } from "../../charts/history/nodeKinds";
import { formatJson, shortHash } from "../../format/text";
import { useProject } from "../../shell/useProject";
import { useCommitNames } from "../../shell/useCommitNames";

/** Each kind joins the chart as it arrives; the chart does not wait for any. */
export function useAnnotations(
  { series, points, changes }: History,
  branch?: string,
): CommitAnnotation[] {
  const names = useCommitNames();
  const project = useProject();
  const place = inProject(project, { machine: series.machine, config: series.config, branch });
  const releases = route.useQuery(
    "get",
    "/api/v1/projects/{name}/releases",
    inProject(project, { branch }),
  );
  const machine = route.useQuery("get", "/api/v1/projects/{name}/environment-changes", place);

  const alerts = useQuery(alertsQuery(project, { series: series.id })).data ?? [];

  const kinds = nodeKindsOf([{ points }]);
  const notes = changes.flatMap<CommitAnnotation>(({ alert_id: id, bad_commit: commit }) => {
    const note = alerts.find((alert) => alert.id === id)?.note;
    const position = points.find((point) => point.commit === commit)?.position;
    if (!note || position === undefined) return [];
    return [
      {
        kind: "note",
        position,
        label: `✎ ${note}`,
        details: [note],
        url: alertUrl(project, id),
      },
    ];
  });
  return [
    ...notes,
    ...(releases.data?.items ?? [])
      .filter(({ commit }) => !names.isLabel(commit))
      .map<CommitAnnotation>(({ name, commit, position }) => ({
        kind: "release",
        position,
        label: `◆ ${name}`,
        details: [`release ${name}`, shortHash(commit)],
      })),
    ...(machine.data?.items ?? []).flatMap<CommitAnnotation>(({ position, facts }) => {
      // Landing on another kind of node is no change of the machine.
      const details = Object.entries(facts)
        .filter(([key]) => !isFactOf(kinds, key))
        .map(([key, [old, now]]) => `${key}: ${formatJson(old)} → ${formatJson(now)}`);
      return details.length > 0 ? { kind: "machine", position, label: "▲", details } : [];
    }),
  ];
}
