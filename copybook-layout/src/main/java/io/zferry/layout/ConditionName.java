package io.zferry.layout;

import java.io.Serializable;
import java.util.List;

/**
 * A level 88 entry: a name for some of an item's values.
 *
 * @param ranges its values, in which a single one is a range from itself to itself
 */
public record ConditionName(String name, List<Range> ranges) implements Serializable {
  public ConditionName {
    ranges = List.copyOf(ranges);
  }

  /** The values from one to another, both included. */
  public record Range(Literal from, Literal to) implements Serializable {}

  /** A value as the source spells it. */
  public record Literal(Kind kind, String text) implements Serializable {}

  /** How a literal's text is read. */
  public enum Kind {
    /** Characters, with spaces after them. */
    TEXT,
    NUMBER,
    /** Hexadecimal digits of bytes, with spaces after them. */
    HEX,
    /** Characters that repeat to fill the item. */
    ALL,
    /** Hexadecimal digits of bytes that repeat to fill the item. */
    ALL_HEX,
    /** The number 0, or an item full of that character. */
    ZERO,
    /** A name or a form that has no value here. */
    UNKNOWN
  }
}
