import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist/", "src/api/schema.d.ts"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  reactHooks.configs["recommended-latest"],
  { rules: { eqeqeq: "error" } },
];
