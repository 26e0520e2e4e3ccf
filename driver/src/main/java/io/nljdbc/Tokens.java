package io.nljdbc;

/**
 * Tokens as the model's server counted them; zero where it reports none.
 *
 * @param prompt all tokens of the prompt, the cached ones included
 * @param cached the part of the prompt that the server had cached
 * @param reply the tokens that the model wrote
 */
public record Tokens(long prompt, long cached, long reply) {
  public static final Tokens NONE = new Tokens(0, 0, 0);

  public Tokens plus(Tokens other) {
    return new Tokens(prompt + other.prompt, cached + other.cached, reply + other.reply);
  }
}
