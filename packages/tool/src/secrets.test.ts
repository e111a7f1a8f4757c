import { expect, it } from "vitest";
import { replaceSecrets } from "./secrets.js";

const hidden = (text: string) => replaceSecrets({ env: { SETTING: text } }, () => "*").env;

it.each([
  [
    '{"Authorization": "Bearer abc", "Version": "2"}',
    '{"Authorization": "Bearer *", "Version": "2"}',
  ],
  ['{"auth":{"password":"two words"}}', '{"auth":{"password":"*"}}'],
  ["Server=db;Uid=me;Pwd=abc;Password=def", "Server=db;Uid=me;Pwd=*;Password=*"],
  ["cd x && API_KEY=abc node s.js", "cd x && API_KEY=* node s.js"],
  ["https://abc@host.invalid/mcp", "https://*@host.invalid/mcp"],
  ["postgres://me:a@b@host.invalid/x", "postgres://me:*@host.invalid/x"],
  ["eyJhbGci.eyJzdWIi.c2ln", "*"],
])("finds the secret in %s", (text, expected) => {
  expect(hidden(text)).toEqual({ SETTING: expected });
});

it.each([
  `\${API_KEY:-}`,
  `token=\${API_KEY}`,
  '{"max_tokens": 4096, "useAuth": true, "key_file": "a.pem"}',
  "postgres://me@host.invalid/x",
])("leaves %s as it is", (text) => {
  expect(hidden(text)).toEqual({ SETTING: text });
});

it("finds the secrets among a program's arguments", () => {
  const args = ["--header=Authorization: Bearer abc", "--db-pass", "abc", "--port", "80"];
  expect(replaceSecrets({ args }, () => "*").args).toEqual([
    "--header=Authorization: Bearer *",
    "--db-pass",
    "*",
    "--port",
    "80",
  ]);
});
