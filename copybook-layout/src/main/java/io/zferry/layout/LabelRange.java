package io.zferry.layout;

import java.io.Serializable;
import java.math.BigDecimal;

/** Values of a field that have one label. Both ends are included. */
public sealed interface LabelRange extends Serializable {
  String label();

  /** The ends are hexadecimal digits for the whole field, and compare as unsigned bytes. */
  record OfBytes(String label, String from, String to) implements LabelRange {}

  /** The field is an exact number. */
  record OfNumbers(String label, BigDecimal from, BigDecimal to) implements LabelRange {}
}
