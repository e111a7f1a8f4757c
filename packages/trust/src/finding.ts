export interface Finding {
  kind: "invisible_text" | "hidden_instruction" | "download_and_run" | "credentials_sent";
  /** Relative to the space. */
  file: string;
  line: number;
  /** In the scan's own words, so that it is safe to show to a model. */
  message: string;
  /** The line itself, with what is invisible spelt out. For a person only. */
  excerpt: string;
}

/** What one rule found, and where in the text. */
export interface Hit extends Pick<Finding, "kind" | "message"> {
  offset: number;
}

/** A file's text, and what kind it is. */
export interface Source {
  text: string;
  syntax: "markdown" | "data" | "code";
}
