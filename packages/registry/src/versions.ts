import { type ItemRef, KiwiError, type PublishedVersion } from "@kiwi/core/plugin";
import compareBuild from "semver/functions/compare-build.js";
import valid from "semver/functions/valid.js";

export const isVersion = (text: string): boolean => /^\d\S*$/.test(text) && valid(text) !== null;

export const byVersion = (a: { version: string }, b: { version: string }): number =>
  compareBuild(a.version, b.version);

export const label = ({ type, id }: ItemRef, version: string): string => `${type}:${id}@${version}`;

export function checkVersion(version: string): void {
  if (isVersion(version)) return;
  throw new KiwiError({
    code: "invalid_argument",
    message: `"${version}" is not a version.`,
    hint: "Use three numbers, such as 1.4.0.",
  });
}

export const versionTaken = (
  release: ItemRef & { version: string },
  state: PublishedVersion["state"],
): KiwiError =>
  new KiwiError({
    code: "conflict",
    message:
      state === "active"
        ? `${label(release, release.version)} is already published with other contents.`
        : `${label(release, release.version)} was ${state}, and a number is never used twice.`,
    hint: "Publish a higher version, or leave the version out to take the next one.",
  });
