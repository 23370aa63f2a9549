import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [react()],
  // The page's Content-Security-Policy allows no data: address.
  build: { outDir: "../dist/web", emptyOutDir: true, assetsInlineLimit: 0, license: { fileName: "licences.md" } },
});
