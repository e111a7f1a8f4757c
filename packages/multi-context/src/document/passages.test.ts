import { expect, it } from "vitest";
import { passagesOf } from "./passages.js";

const read = (text: string) =>
  passagesOf(text).map(({ offset, length, heading, fields }) => ({
    text: text.slice(offset, offset + length),
    heading,
    ...fields,
  }));

it("ends a passage with its page, and carries the heading over to the next", () => {
  expect(
    read("<!-- page 1 -->\n\n# Soil\n\n## Clay\n\nHeavy.\n\n<!-- page 4 -->\n\nAnd wet."),
  ).toEqual([
    { text: "# Soil\n\n## Clay\n\nHeavy.", heading: "Clay", page: 1 },
    { text: "And wet.", heading: "Clay", page: 4 },
  ]);
});

it("carries no heading over to the next slide", () => {
  expect(read("<!-- slide 1 -->\n## Bees\n<!-- slide 2 -->\nHoney")[1]).toEqual({
    text: "Honey",
    page: 2,
  });
});

it("takes underlined lines for headings, but not comments in code", () => {
  const passages = read("Setup\n=====\n\n```sh\n# install\n```\n\n## C#\n\nText");

  expect(passages.map(({ heading }) => heading)).toEqual(["Setup", "C#"]);
});

it("ends at a paragraph where it can, and else at a sentence", () => {
  const sentence = "Ask Dr. Green about it, e.g. on the\nnext open day. ";
  const paragraph = sentence.repeat(8).trim();

  expect(read([paragraph, paragraph, paragraph].join("\n\n")).map(({ text }) => text)).toEqual([
    `${paragraph}\n\n${paragraph}`,
    paragraph,
  ]);
  for (const { text } of read(sentence.repeat(100))) expect(text).toMatch(/^Ask .*day\.$/s);
  for (const { text } of read("明天下午检查仓库的温度记录。".repeat(300)))
    expect(text).toMatch(/。$/);
});

it("parts a table between rows, and gives its later parts the names of the columns", () => {
  const passages = read(
    `| Item | Note |\n| --- | --- |\n${"| Seed | Sow now. Water well. |\n".repeat(90)}`,
  );

  expect(passages.map(({ columns }) => columns)).toEqual([
    undefined,
    "| Item | Note |",
    "| Item | Note |",
  ]);
  for (const { text } of passages) expect(text).toMatch(/^\|.*\|$/s);
});
