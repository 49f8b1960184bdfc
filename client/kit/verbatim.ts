/** The attributes of a box for a code, which a phone's keyboard must leave just as it is typed. */
export const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "none",
  autocorrect: "off",
  spellcheck: false,
} as const;
