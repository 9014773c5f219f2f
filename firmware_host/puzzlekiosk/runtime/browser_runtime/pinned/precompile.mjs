// Only Pyodide's own Python writes the bytecode that it reads.

import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/work", ".");
python.runPython("import os, runpy; os.chdir('/work'); runpy.run_path('precompile.py', run_name='__main__')");
