package io.nljdbc.settings;

/** What a model may see. Each level includes the ones before it. */
public enum Share {
  /** Names, types, keys and comments, and no stored value. */
  SCHEMA,
  /** Also stored values that match the question. */
  VALUES,
  /** Also any stored value, such as one that the database quotes in an error. */
  ROWS
}
