package io.zferry.options;

import io.zferry.error.ZferryException;

/**
 * A field's name and a number to add to its value, as in {@code REC-LEN+4} or {@code REC-LEN+-4}.
 */
public record FieldPlus(String field, int addend) {
  static FieldPlus of(String text) {
    String[] parts = text.split("\\+", 2);
    String addend = parts.length == 1 ? "0" : parts[1].strip();
    if (parts[0].isBlank() || !addend.matches("-?\\d{1,6}")) {
      throw ZferryException.setup("expected a field, such as REC-LEN, REC-LEN+4 or REC-LEN+-4");
    }
    return new FieldPlus(parts[0].strip(), Integer.parseInt(addend));
  }

  @Override
  public String toString() {
    return addend == 0 ? field : field + "+" + addend;
  }
}
