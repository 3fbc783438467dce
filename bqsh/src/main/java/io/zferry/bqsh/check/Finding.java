package io.zferry.bqsh.check;

/** Something in a library that zferry refuses, or runs differently from the connector. */
public record Finding(String file, int line, boolean refused, String text) {
  @Override
  public String toString() {
    return file + (line > 0 ? ":" + line : "") + (refused ? ": refused: " : ": differs: ") + text;
  }
}
