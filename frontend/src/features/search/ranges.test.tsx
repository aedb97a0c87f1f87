import { render } from "@testing-library/react";
import { expect, test } from "vitest";
import { rangesOf } from "./ranges";

test.each([
  [["total"], ["Total", "total"]],
  [
    ["(a+b)", "$5.00"],
    ["(a+b)", "$5.00"],
  ],
  [["is $5"], ["is\n$5"]],
  [["😀预算"], ["😀预算"]],
  [["5x00"], []],
  [[], []],
])("%j is found as it stands, across formatting", (words, want) => {
  const { container } = render(
    <p>
      İ To<b>tal</b> (a+<i>b</i>) {"is\n$5.00"} 😀<code>预</code>算 total
    </p>,
  );
  expect(rangesOf(container, words).map(String)).toEqual(want);
});
