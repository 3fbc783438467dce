package io.zferry.encode;

import io.zferry.batch.ColumnBuilder;
import io.zferry.decode.ConditionTest;
import io.zferry.decode.FieldValue;
import io.zferry.layout.Condition;
import io.zferry.layout.Field;
import java.util.Arrays;
import java.util.HexFormat;

/** A condition on a selector or a null indicator, which export can test and may bring about. */
final class ConditionSetter {
  final Field field;
  private final ConditionTest.ByteTest test;
  private final byte[] raised;

  /**
   * Makes the signal.
   *
   * @param derived whether export sets the field, because no column does
   */
  ConditionSetter(Condition condition, boolean derived) {
    field = condition.field();
    test = ConditionTest.testFor(field, condition.match());
    raised = derived ? bytes(condition.match()) : new byte[0];
  }

  private byte[] bytes(Condition.Match match) {
    ColumnBuilder value = new ColumnBuilder(field.type());
    if (match instanceof Condition.IsBytes bytes) {
      return HexFormat.of().parseHex(bytes.hex());
    } else if (match instanceof Condition.IsText text) {
      value.addText(text.value());
    } else if (match instanceof Condition.IsNumber number) {
      value.addUnscaled(number.value().movePointRight(field.type().scale()).toBigInteger());
    } else if (match instanceof Condition.IsNegative) {
      value.addLong(-1);
    } else {
      return new byte[0];
    }
    return BlankWriter.bytesOf(field, value);
  }

  boolean holds(RowOffsets places, int row) {
    return test.holds(places.buffer.data, places.position(field, row));
  }

  /** Makes the condition hold, if the field is export's to set. */
  void raise(RowOffsets places, int row) {
    System.arraycopy(raised, 0, places.buffer.data, places.position(field, row), raised.length);
  }

  void clear(RowOffsets places, int row) {
    int at = places.position(field, row);
    Arrays.fill(places.buffer.data, at, at + field.length(), (byte) 0);
  }

  /** The field's name and value, for a message. */
  String spell(RowOffsets places, int row) {
    return field.name().cobol()
        + " is "
        + FieldValue.spell(field, places.buffer.data, places.position(field, row));
  }
}
