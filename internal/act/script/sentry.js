/**
 * The page's half of the guard on forms. It lives in the isolated world, where the page cannot see it.
 * It describes what a form would send, and stops the submit events that were not approved.
 *
 * @typedef {{form: HTMLFormElement, submitter: HTMLElement | null}} Submission
 * @typedef {{
 *   secrets: Set<HTMLInputElement>, listeners?: [EventListener, EventListener], describing: boolean,
 *   armed: boolean, acting: boolean, by?: Element, allowed?: HTMLFormElement,
 *   last?: Submission & {by?: Element}, seen: boolean, stopped: boolean,
 *   touch?: () => void, touched?: Promise<unknown>, lately?: () => unknown,
 * }} Sentry
 *
 * @this {Element}
 * @param {"hide" | "foresee" | "arm" | "submit" | "report"} order
 * @param {"" | "click" | "Enter" | " "} gesture
 * @param {boolean} asked whether a submission is expected, though the gesture is not one that submits
 */
export default function (order, gesture, asked) {
  const world = /** @type {{sentry?: Sentry}} */ (globalThis);
  const sentry = (world.sentry ??= {
    secrets: new Set(),
    describing: false,
    armed: false,
    acting: false,
    seen: false,
    stopped: false,
  });

  // A field with the name "action" or "elements" hides the form's own property.
  /** @template {keyof HTMLFormElement} K @param {HTMLFormElement} form @param {K} name @returns {HTMLFormElement[K]} */
  const own = (form, name) => Reflect.get(HTMLFormElement.prototype, name, form);
  /** @param {unknown} e @returns {e is HTMLButtonElement | HTMLInputElement} */
  const submits = (e) =>
    (e instanceof HTMLButtonElement || e instanceof HTMLInputElement) &&
    ["submit", "image"].includes(e.type) &&
    !!e.form;
  /** @param {Submission} s */
  const route = ({ form, submitter }) => ({
    method: ((submits(submitter) && submitter.formMethod) || own(form, "method")).toUpperCase(),
    address:
      submits(submitter) && submitter.hasAttribute("formaction") ? submitter.formAction : own(form, "action"),
  });

  /** @param {HTMLFormElement} form @returns {Submission} by its default button */
  const byDefault = (form) => {
    const controls = /** @type {ParentNode} */ (this.getRootNode()).querySelectorAll("button, input");
    return { form, submitter: [...controls].filter(submits).find((e) => e.form === form) ?? null };
  };

  /** @param {Node | null} e @returns {HTMLButtonElement | HTMLInputElement | undefined} the submit button that it is part of, or labels */
  const buttonAround = (e) => {
    const control = e instanceof HTMLLabelElement && gesture === "click" ? e.control : e;
    if (submits(control)) return control;
    if (!e) return undefined;
    return buttonAround(
      (e instanceof Element && e.assignedSlot) || (e instanceof ShadowRoot ? e.host : e.parentNode),
    );
  };

  /** @returns {Submission | undefined} what the gesture submits by the rules of HTML */
  const natural = () => {
    if (gesture === "") return undefined;
    const button = buttonAround(this);
    if (button?.form) return { form: button.form, submitter: button };
    const form =
      this instanceof HTMLInputElement && !["button", "reset", "file"].includes(this.type) && this.form;
    if (gesture !== "Enter" || !form) return undefined;
    const typed = [...own(form, "elements")].filter(
      (e) => e instanceof HTMLInputElement && !/hidden|checkbox|radio|button|reset|file/.test(e.type),
    );
    return byDefault(form).submitter || typed.length === 1 ? byDefault(form) : undefined;
  };

  /** @returns {Submission | undefined} */
  const expected = () => {
    if (!asked) return natural();
    if (sentry.last?.by === this) return sentry.last;
    const near = "form" in this && this.form instanceof HTMLFormElement ? this.form : this.closest("form");
    const form = near ?? (document.forms.length === 1 ? document.forms[0] : undefined);
    return natural() ?? (form && byDefault(form));
  };

  /** @param {Submission} s */
  const fields = ({ form, submitter }) => {
    const inputs = [...own(form, "elements")].filter((e) => e instanceof HTMLInputElement);
    const passwords = [...sentry.secrets].map((e) => e.value).filter((value) => value.length > 3);
    /** @param {HTMLInputElement} e */
    const copied = (e) =>
      e.type === "hidden" && (/passw|pwd/i.test(e.name) || passwords.some((p) => e.value.includes(p)));
    const secret = inputs
      .filter((e) => e.type === "password" || sentry.secrets.has(e) || copied(e))
      .map((e) => e.name);
    sentry.describing = true;
    const data = new FormData(form, submits(submitter) && submitter.form === form ? submitter : null);
    sentry.describing = false;
    return [...data].map(([name, value]) => {
      if (value instanceof File) return { name, value: value.name };
      const added = !inputs.some((e) => e.name === name) && passwords.includes(value);
      return secret.includes(name) || added ? { name, secret: true } : { name, value };
    });
  };

  /** @param {Event} event */
  const watch = (event) => {
    if (!sentry.armed || sentry.describing || !(event.target instanceof HTMLFormElement)) return;
    const submission = {
      form: event.target,
      submitter: event instanceof SubmitEvent ? event.submitter : null,
    };
    if (event instanceof SubmitEvent || !sentry.seen || sentry.last?.form !== submission.form)
      sentry.last = { ...submission, by: sentry.by };
    sentry.seen = true;
    if (
      event.type !== "submit" ||
      submission.form === sentry.allowed ||
      route(submission).method === "DIALOG"
    )
      return;
    event.preventDefault();
    event.stopImmediatePropagation();
    sentry.stopped = true;
  };

  /** @param {Event} event */
  const yieldToUser = (event) => {
    if (!event.isTrusted || sentry.acting) return;
    sentry.armed = false;
    sentry.touch?.();
  };

  switch (order) {
    case "hide":
      if (this instanceof HTMLInputElement) sentry.secrets.add(this);
      return null;
    case "foresee": {
      const submission = expected();
      return submission && route(submission).method !== "DIALOG"
        ? { ...route(submission), fields: fields(submission) }
        : null;
    }
    case "arm":
      // These events do not leave a shadow tree.
      for (let root = this.getRootNode(); ; root = root.host.getRootNode()) {
        const target = root instanceof ShadowRoot ? root : window;
        const [onForm, onInput] = (sentry.listeners ??= [watch, yieldToUser]); // the same ones are added only once
        for (const type of ["submit", "formdata"]) target.addEventListener(type, onForm, true);
        for (const type of ["pointerdown", "keydown"]) target.addEventListener(type, onInput, true);
        if (!(root instanceof ShadowRoot)) break;
      }
      Object.assign(sentry, {
        allowed: expected()?.form,
        armed: true,
        acting: true,
        by: this,
        seen: false,
        stopped: false,
      });
      sentry.touched = new Promise((resolve) => (sentry.touch = () => resolve(null)));
      sentry.lately = () => (sentry.seen && sentry.last ? route(sentry.last) : null);
      return null;
    case "submit": {
      const submission = expected();
      if (submission?.submitter) submission.submitter.click();
      else if (submission) own(submission.form, "requestSubmit").call(submission.form);
      return null;
    }
    case "report": {
      const invalid =
        sentry.allowed &&
        [...own(sentry.allowed, "elements")].find((e) => e.matches(":invalid:not(fieldset)"));
      const complaint =
        invalid instanceof HTMLInputElement && !sentry.secrets.has(invalid) ? invalid.validationMessage : "";
      return {
        seen: sentry.seen,
        stopped: sentry.stopped && sentry.last ? route(sentry.last) : null,
        invalid: invalid ? invalid.getAttribute("name") || invalid.id || invalid.localName : "",
        complaint,
      };
    }
  }
}
