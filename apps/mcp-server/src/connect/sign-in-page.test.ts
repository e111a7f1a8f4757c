import { expect, it } from "vitest";
import { inertAddress } from "./sign-in-page.js";

it("hands the system no sign that a shell would read, and keeps the address's meaning", () => {
  const address = 'https://id.example/a$(b)?x=`c`;$d&y="e"\'|^&redirect_uri=http%3A%2F%2F127.0.0.1';

  const inert = String(inertAddress(address));

  expect(inert).not.toMatch(/[$`"'()|^;\s]/);
  expect([...new URL(inert).searchParams]).toEqual([...new URL(address).searchParams]);
});

it.each(["file:///etc/hosts", "ms-settings:display", "https://$(a).example/"])(
  "does not open %s",
  (address) => expect(inertAddress(address)).toBeUndefined(),
);
