import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../../test/fuzzing.js";
import { MessageBuffer } from "./message-buffer.js";

function fed(bytes: Buffer, chunkSize: number, limit: number) {
  const buffer = new MessageBuffer(limit);
  for (let at = 0; at < bytes.length; at += chunkSize)
    buffer.add(bytes.subarray(at, at + chunkSize));
  return buffer.take();
}

it("reads a message however it is cut, and finds the id of one that is too long", () => {
  const id = fc.oneof(fc.nat(), fc.uuid());
  const order = fc.shuffledSubarray(["jsonrpc", "id", "method", "params"], { minLength: 4 });
  fc.assert(
    fc.property(
      id,
      order,
      fc.jsonValue(),
      fc.integer({ min: 7, max: 6000 }),
      (id, order, decoy, chunkSize) => {
        const params = { id: "decoy", text: "é".repeat(3000), decoy, last: { id: 0.5 } };
        const fields = { jsonrpc: "2.0", id, method: "tools/call", params };
        const text = JSON.stringify(Object.fromEntries(order.map((key) => [key, fields[key]])));

        expect(fed(Buffer.from(text), chunkSize, Infinity)).toEqual({
          json: JSON.parse(text),
          text,
        });
        expect(fed(Buffer.from(text), chunkSize, 4096)).toMatchObject({
          refusal: { id, isToolCall: true, error: { code: "too_large" } },
        });
      },
    ),
    fuzzing(),
  );
});

it("gives any bytes a reading or a refusal", () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 1 }), (bytes) => {
      expect(Object.keys(fed(Buffer.concat([bytes, Buffer.from("}")]), 3, 4096) ?? {})[0]).toMatch(
        /^(json|refusal)$/,
      );
    }),
    fuzzing(),
  );
});
