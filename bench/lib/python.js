import { execFileSync } from "node:child_process";

/** The interpreter itself. A version manager's shim would make every start look slower than it is. */
export const realPython = () =>
  execFileSync(process.env.KIWI_PYTHON ?? "python3", ["-c", "import sys; print(sys.executable)"])
    .toString()
    .trim();
