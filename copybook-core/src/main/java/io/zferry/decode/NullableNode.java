package io.zferry.decode;

import io.zferry.batch.Column;
import java.util.List;

/** A field with a null indicator. Its bytes are not looked at where it is NULL. */
record NullableNode(Scope scope, Scope present, ConditionTest isNull) implements Node.Step {
  @Override
  public int place(RecordCursor walk, int slot, int base) {
    if (!isNull.holds(walk)) {
      present.enter(walk, slot, base);
    }
    return base;
  }

  @Override
  public void decode(byte[] data, List<Column> columns) {
    List<Column> own = present.decode(data);
    present.passFaultsTo(scope);
    OverlaysNode.spread(scope, present, own, columns);
  }
}
