import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";

export default defineConfig(
  globalIgnores(["*/", "!site/", "!vaultsync/", "site/vendor/"]),
  js.configs.recommended,
  {
    rules: {
      // tsc knows each environment's globals, and reports these itself.
      "no-undef": "off",
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
);
