import js from "@eslint/js";

// The type checker knows the browser's globals, and reports undefined names.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
