import { createBrowserRouter, Outlet, ScrollRestoration } from "react-router-dom";
import { AlertPage } from "./pages/alert/AlertPage";
import { AlertsPage } from "./pages/alerts/AlertsPage";
import { FailuresPage } from "./pages/failures/FailuresPage";
import { HistoryPage } from "./pages/history/HistoryPage";
import { HomePage } from "./pages/home/HomePage";
import { RunPage } from "./pages/run/RunPage";
import { ScalingPage } from "./pages/scaling/ScalingPage";
import { CrashPage, NotFoundPage } from "./shell/DeadEnds";
import { ProjectShell } from "./shell/ProjectShell";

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
          { index: true, element: <AlertsPage /> },
          { path: "alerts/:id", element: <AlertPage /> },
          { path: "history", element: <HistoryPage /> },
          { path: "scaling", element: <ScalingPage /> },
          { path: "failures", element: <FailuresPage /> },
        ],
      },
      { path: "/runs/:id", element: <RunPage /> },
      { path: "*", element: <NotFoundPage /> },
    ],
  },
]);
