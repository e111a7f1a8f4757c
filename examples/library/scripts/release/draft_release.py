"""Choose a service's next version, and save its release notes as a note."""

import kiwi

__depends__ = ["tool:commits_since", "script:next_version"]


def main(service: str, tag: str) -> dict[str, str]:
    """
    Args:
        tag: that of the last release, such as v2.4.1
    """
    commits = (kiwi.run("tool", "commits_since", tag=tag) or "").splitlines()
    if not commits:
        raise SystemExit(f"Nothing was committed since {tag}.")
    version = kiwi.run("script", "next_version", current=tag, commits=commits)["version"]
    note = kiwi.execute(
        "create",
        "knowledge",
        f"{service}-{version}",
        title=f"{service} {version}",
        category="release",
        content="".join(f"- {subject}\n" for subject in commits),
    )
    return {"version": version, "note": note["id"]}
