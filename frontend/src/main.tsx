import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { RouterProvider } from "react-router-dom";
import { ApiError } from "./api/client";
import { router } from "./router";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/tables.css";

const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: 30_000,
      // The server may be on this very computer, so the browser's "offline" says nothing.
      networkMode: "always",
      retry: (failures, error) => failures < 1 && !(error instanceof ApiError && error.isRefusal),
    },
    mutations: { networkMode: "always" },
  },
});

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={router} future={{ v7_startTransition: false }} />
    </QueryClientProvider>
  </StrictMode>,
);
