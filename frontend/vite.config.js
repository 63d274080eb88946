import { env } from "node:process";
import { defineConfig } from "vite";

export default defineConfig({
  server: { proxy: { "/api": env.PGASWATCH_URL ?? "http://127.0.0.1:8742" } },
  build: {
    // Plotly is one chunk of about 1.1 MB, which only a page with a chart loads.
    chunkSizeWarningLimit: 1200,
    rollupOptions: {
      onwarn(warning, warn) {
        // "use client" in a library means nothing without server components.
        if (warning.code !== "MODULE_LEVEL_DIRECTIVE") warn(warning);
      },
    },
  },
  test: { setupFiles: ["src/testing/seed.ts"], isolate: false, testTimeout: 30_000 },
});
