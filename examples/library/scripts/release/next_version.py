"""Work out the next release's version from its commit subjects."""


def main(current: str, commits: list[str]) -> dict[str, str]:
    major, minor, patch = (int(part) for part in current.removeprefix("v").split("."))
    kinds = [subject.partition(":")[0] for subject in commits]
    if any(kind.endswith("!") for kind in kinds):
        return {"version": f"{major + 1}.0.0", "reason": "a breaking change"}
    if any(kind.startswith("feat") for kind in kinds):
        return {"version": f"{major}.{minor + 1}.0", "reason": "a new feature"}
    return {"version": f"{major}.{minor}.{patch + 1}", "reason": "only fixes"}
