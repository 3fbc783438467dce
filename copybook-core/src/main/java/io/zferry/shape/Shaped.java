package io.zferry.shape;

import java.io.Serializable;

/**
 * Why the rows that were written are not as many as the good records.
 *
 * @param filtered the records that a condition dropped
 * @param childRows the rows of child tables
 */
public record Shaped(long filtered, long childRows) implements Serializable {
  public static final Shaped NONE = new Shaped(0, 0);

  public Shaped plus(Shaped other) {
    return new Shaped(filtered + other.filtered, childRows + other.childRows);
  }
}
