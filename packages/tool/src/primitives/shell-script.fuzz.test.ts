import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing, textOf } from "../../../../test/fuzzing.js";
import { shellScript } from "./shell-script.js";

const code = textOf([..."\"'\\()#` \n\t;", "$(", "<<E", "<<-E", "<<<", "\nE\n", "echo"], 8);

it("keeps each value out of a script, however that is quoted, and the script's own text in", () => {
  fc.assert(
    fc.property(fc.array(code, { minLength: 2, maxLength: 4 }), (pieces) => {
      const values = pieces.slice(1).map((_, at) => ({ name: "it", value: `$(given ${at})` }));
      const variables = {};
      const script = shellScript(
        pieces.flatMap((piece, at) => [piece, ...values.slice(at, at + 1)]),
        variables,
      );

      expect(Object.values(variables)).toEqual(values.map(({ value }) => value));
      const own = script.split(/\$\{KIWI_VALUE_\d\+"\$KIWI_VALUE_\d"\}/);
      const unquoted = (text: string) => text.replaceAll("'", "");
      expect(own.map(unquoted)).toEqual(pieces.map(unquoted));
    }),
    fuzzing(500),
  );
});
