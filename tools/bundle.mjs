// Runs esbuild. Its options come as JSON on standard input, with `known`: the modules such as
// "#built" that the build makes. They are never files, since a file's path would go into the names
// of the chunks, and differ from one build to the next.

import { json } from "node:stream/consumers";
import { build } from "esbuild";

const { known, ...options } = await json(process.stdin);
const plugin = {
  name: "known",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^#/ }, ({ path }) => ({ path: path.slice(1), namespace: "known" }));
    onLoad({ filter: /./, namespace: "known" }, ({ path }) => ({
      contents: known[path],
      loader: "json",
    }));
  },
};
await build({ ...options, plugins: [plugin] });
