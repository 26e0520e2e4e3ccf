package io.nljdbc.settings;

/** Whether a model gets the help that only a weak one needs. */
public enum Assist {
  AUTO,
  ON,
  OFF
}
