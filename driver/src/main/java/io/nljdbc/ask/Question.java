package io.nljdbc.ask;

/**
 * A question in a natural language.
 *
 * @param preview whether only its SQL is wanted, and not its rows
 */
public record Question(String text, boolean preview) {}
