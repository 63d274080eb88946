// First, since it must read the address before the router does.
import { signInByLink } from "./session/signInLink";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { RouterProvider } from "react-router-dom";
import { queryClient } from "./api/queryClient";
import { router } from "./router";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/tables.css";
import "./styles/print.css";

void signInByLink().then(() =>
  createRoot(document.getElementById("root") as HTMLElement).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} future={{ v7_startTransition: false }} />
      </QueryClientProvider>
    </StrictMode>,
  ),
);
