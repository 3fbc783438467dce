package io.zferry.decode;

import io.zferry.batch.Column;
import io.zferry.codec.Codecs;
import io.zferry.layout.Field;
import java.util.BitSet;
import java.util.List;

/** A field that is NULL in every row. Its bytes are never looked at. */
final class RedactedNode implements Node {
  private final Scope scope;
  private Column nulls;

  RedactedNode(Field field, Scope scope) {
    this.scope = scope;
    nulls = Codecs.of(field).decode(new byte[0], new int[0], 0, 0, new BitSet());
  }

  @Override
  public void decode(byte[] data, List<Column> columns) {
    if (nulls.size() != scope.count()) {
      nulls.reset(scope.count());
      for (int row = 0; row < scope.count(); row++) {
        nulls.setNull(row);
      }
    }
    columns.add(nulls);
  }
}
