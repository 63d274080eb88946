import type { MethodResponse } from "openapi-fetch";
import type { api } from "./client";
import type { components, operations } from "./schema";

type Schemas = components["schemas"];

// As the client returns them, which widens pairs of old and new values to arrays.
export type Alert = MethodResponse<typeof api, "get", "/api/v1/alerts/{id}">;
export type Change = MethodResponse<
  typeof api,
  "get",
  "/api/v1/alerts/{id}/changes"
>["items"][number];
export type FailedInAlert = MethodResponse<
  typeof api,
  "get",
  "/api/v1/alerts/{id}/failures"
>["items"][number];
export type AlertState = Alert["state"];
export type AlertCount = Schemas["AlertCount"];
export type AlertCounts = Schemas["AlertCounts"];
export type AlertEvent = Schemas["EventView"];
export type AlertFilter = NonNullable<operations["list_alerts"]["parameters"]["query"]>;
export type FamilyIndex = Schemas["FamilyIndex"];
export type MachineIndexes = Schemas["MachineIndexes"];
export type Report = MethodResponse<typeof api, "get", "/api/v1/projects/{name}/report">;
export type TunedSeries = Schemas["TunedSeries"];
export type Commit = Schemas["CommitView"];
export type Correction = Schemas["CorrectionView"];
export type JoinOffer = Schemas["JoinOffer"];
export type SeriesSettingsChange = Schemas["SeriesSettingsChange"];
export type Failure = Schemas["Failure"];
export type Health = Schemas["Health"];
export type HistoryPoint = Schemas["HistoryPoint"];
export type Launch = Schemas["LaunchView"];
export type LaunchFilter = operations["list_launches"]["parameters"]["query"];
export type Rate = NonNullable<Change["rate"]>;
export type Result = Schemas["Result"];
export type Run = Schemas["Run"];
export type ScalingPoint = Schemas["ScalingPoint"];
export type Series = Schemas["SeriesView"];
export type Status = Result["status"];
export type Breakdown = Schemas["Breakdown"];
export type Claim = Schemas["ClaimView"];
export type ClaimVerdict = Schemas["CommitVerdict"];
export type Comparison = Schemas["Comparison-Output"];
export type HeatCell = Schemas["HeatCell"];
export type Hit = Schemas["Hit"];
export type Job = Schemas["JobView"];
export type JobExplanation = Schemas["Explanation-Output"];
export type Profile = Schemas["Profile"];
export type JobSummary = Schemas["JobSummary"];
export type Machine = Schemas["MachineView"];
export type RunSummary = Schemas["RunSummary"];
export type Role = Schemas["GrantView"]["role"];

export type Token = Schemas["TokenView"];
export type Grant = Schemas["GrantView"];
export type Agent = Schemas["AgentView"];
export type Morning = MethodResponse<typeof api, "get", "/api/v1/projects/{name}/morning">;
export type Story = Schemas["Story"];
export type FailedCommit = Schemas["FailedCommit"];
export type Measurement = Omit<ScalingPoint, "series">;
