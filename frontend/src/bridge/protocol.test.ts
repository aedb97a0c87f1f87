import Ajv from "ajv/dist/2020";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { fixtures, schema } from "@/test/fixtures";
import { asError } from "./error";

const ajv = addFormats(new Ajv({ strict: false })).addSchema(schema, "protocol");
const validator = (name) => ajv.getSchema(`protocol#/$defs/${name}`);

test.each(Object.keys(fixtures))("the examples of %s fit the schema", (name) => {
  const validate = validator(name);
  expect(fixtures[name]).not.toHaveLength(0);
  for (const example of fixtures[name]) {
    expect(validate(example), ajv.errorsText(validate.errors)).toBe(true);
    expect(validate({ ...example, unheard_of: 1 })).toBe(false);
  }
});

test("there is an example of every type of event", () => {
  const { oneOf, anyOf } = schema.$defs.Event;
  const types = (oneOf ?? anyOf).map(
    ({ $ref }) => schema.$defs[$ref.split("/").at(-1)].properties.type.const,
  );
  expect(new Set(fixtures.Event.map(({ type }) => type))).toEqual(new Set(types));
});

test("a rejection gives the host's error, or else its own text", () => {
  const [refusal] = fixtures.Error;
  expect(asError(JSON.stringify(refusal))).toEqual(refusal);
  expect(asError(new Error(JSON.stringify(refusal)))).toEqual(refusal);
  for (const text of ["broken pipe", "null", "{}"])
    expect(asError(text)).toEqual({ code: "failed", message: text });
});
