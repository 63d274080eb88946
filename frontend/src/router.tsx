import type { ComponentType } from "react";
import { createBrowserRouter, Outlet, ScrollRestoration } from "react-router-dom";
import { OverviewPage } from "./pages/overview/OverviewPage";
import { HomePage } from "./pages/home/HomePage";
import { CrashPage, NotFoundPage } from "./shell/ErrorPages";
import { ProjectShell } from "./shell/ProjectShell";

/** Only the overview is in the first download. A page's file exports just that page. */
const page = (load: () => Promise<Record<string, ComponentType>>) => async () => ({
  Component: Object.values(await load())[0] ?? null,
});

export const router = createBrowserRouter([
  {
    element: (
      <>
        <Outlet />
        <ScrollRestoration />
      </>
    ),
    errorElement: <CrashPage />,
    children: [
      { path: "/", element: <HomePage /> },
      {
        path: "/projects/:project",
        element: <ProjectShell />,
        children: [
          { index: true, element: <OverviewPage /> },
          { path: "morning", lazy: page(() => import("./pages/morning/MorningPage")) },
          { path: "alerts/:id", lazy: page(() => import("./pages/alert/AlertPage")) },
          { path: "history", lazy: page(() => import("./pages/history/HistoryPage")) },
          { path: "scaling", lazy: page(() => import("./pages/scaling/ScalingPage")) },
          { path: "story", lazy: page(() => import("./pages/story/StoryPage")) },
          { path: "benchmark", lazy: page(() => import("./pages/benchmark/BenchmarkPage")) },
          { path: "compare", lazy: page(() => import("./pages/compare/ComparePage")) },
          { path: "report", lazy: page(() => import("./pages/report/ReportPage")) },
          { path: "index", lazy: page(() => import("./pages/index/IndexPage")) },
          { path: "claims", lazy: page(() => import("./pages/claims/ClaimsPage")) },
          { path: "runs", lazy: page(() => import("./pages/runs/RunsPage")) },
          { path: "failures", lazy: page(() => import("./pages/failures/FailuresPage")) },
          { path: "corrections", lazy: page(() => import("./pages/corrections/CorrectionsPage")) },
          { path: "jobs", lazy: page(() => import("./pages/jobs/JobsPage")) },
          { path: "pulls", lazy: page(() => import("./pages/pulls/PullRequestsPage")) },
          { path: "settings", lazy: page(() => import("./pages/settings/SettingsPage")) },
          { path: "jobs/:id", lazy: page(() => import("./pages/jobs/JobPage")) },
        ],
      },
      { path: "/runs/:id", lazy: page(() => import("./pages/run/RunPage")) },
      { path: "/sign-in", lazy: page(() => import("./pages/signIn/SignInPage")) },

      { path: "*", element: <NotFoundPage /> },
    ],
  },
]);
