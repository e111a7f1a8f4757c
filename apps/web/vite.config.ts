import { defineConfig, type Plugin } from "vite";
import { licensesOf } from "../../scripts/lib/licenses.js";

const licenses: Plugin = {
  name: "licenses",
  generateBundle() {
    const files = [...this.getModuleIds()].filter((id) => !id.startsWith("\0"));
    this.emitFile({ type: "asset", fileName: "LICENSES.txt", source: licensesOf(files) });
  },
};

export default defineConfig({
  plugins: [licenses],
  build: {
    // The server reads one flat folder, and its policy allows nothing inline.
    assetsDir: "",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});
