// Python, away from the page's own thread, so that the page can stop it.

import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

// Some hosts do not know the type of .wasm files, and streaming insists on it.
WebAssembly.instantiateStreaming = async (response, imports) =>
  WebAssembly.instantiate(await (await response).arrayBuffer(), imports);

// Pyodide waits for ever for a file that is missing, so say so here.
const fetchAny = self.fetch;
self.fetch = async (address, options) => {
  const response = await fetchAny(address, { ...options, cache: "no-cache" }).catch(() => null);
  if (!response?.ok) postMessage({ fatal: `${address} did not arrive` });
  return response;
};

try {
  const indexURL = new URL(".", import.meta.url).href;
  const library = fetch(`${indexURL}library.zip`);
  const pyodide = await loadPyodide({
    indexURL,
    createPyodideModule,
    packageBaseUrl: indexURL,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} }, // nothing more to fetch
    stdin: () => null,
  });
  const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  pyodide.unpackArchive(await (await library).arrayBuffer(), "zip", { extractDir });
  const { answer } = pyodide.pyimport("boggle.classroom.publishing.runner");
  onmessage = ({ data }) => postMessage(JSON.parse(answer(JSON.stringify(data))));
  postMessage({});
} catch (error) {
  postMessage({ fatal: String(error) });
}
