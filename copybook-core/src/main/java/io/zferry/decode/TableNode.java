package io.zferry.decode;

import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.batch.StructColumn;
import io.zferry.codec.Int128;
import io.zferry.codec.NumberCodec;
import io.zferry.error.Message;
import io.zferry.error.Reason;
import io.zferry.layout.Field;
import io.zferry.layout.Table;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An OCCURS: it expands each slot into those of its occurrences, and slides what follows. */
final class TableNode implements Node.Step {
  private final Table table;
  private final Scope scope;
  private final Scope items;
  private final @Nullable Counter counter;
  private final @Nullable Anchor after;
  private final boolean hasColumn;
  private int[] offsets = new int[16];

  /** The DEPENDING ON field. */
  record Counter(Field field, Anchor anchor, NumberCodec codec) {}

  /**
   * Makes the node.
   *
   * @param after the anchor of what follows, where the table's length varies
   */
  TableNode(
      Table table, Scope scope, Scope items, @Nullable Counter counter, @Nullable Anchor after) {
    this.table = table;
    this.scope = scope;
    this.items = items;
    this.counter = counter;
    this.after = after;
    hasColumn = !table.columns().isEmpty();
  }

  @Override
  public int place(RecordCursor walk, int slot, int base) {
    int count =
        counter != null
            ? count(counter, walk, slot)
            : table.fillsRecord()
                ? table.countIn(walk.recordEnd - base - table.offset())
                : table.max();
    int next = items.enterEach(walk, slot, base, count, table.stride());
    if (slot + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
    }
    offsets[slot + 1] = items.count();
    if (after == null) {
      return base;
    }
    next -= table.length();
    after.place(walk, slot, next);
    return next;
  }

  /** A count below the minimum is taken as it is: real files hold 0 where the copybook says 1. */
  private int count(Counter from, RecordCursor walk, int slot) {
    int position = from.anchor.base + from.field.offset();
    if (position + from.field.length() > walk.recordEnd) {
      scope.fault(slot, walk.missing(from.field, position));
      return 0;
    }
    Int128 count = from.codec.number();
    if (from.codec.read(walk.data, position).hasValue()
        && count.high() == 0
        && count.low() >= 0
        && count.low() <= table.max()) {
      return (int) count.low();
    }
    byte[] data = walk.data;
    scope.fault(slot, DecodeError.of(from.field, position, () -> explain(from, data, position)));
    return 0;
  }

  private Reason explain(Counter from, byte[] data, int at) {
    String bytes = Excerpt.hex(data, at, from.field.length());
    String name = table.name().path();
    return from.codec.read(data, at).hasValue()
        ? Reason.of(
            "%s gives %s %s occurrences, but it holds 0 to %s.",
            bytes, Message.plain(name), from.codec.number().toBigInteger(), table.max())
        : Reason.of(
            "%s %s, so it is not a valid count for %s.",
            bytes, Message.plain(from.codec.explain(data, at)), Message.plain(name));
  }

  @Override
  public void decode(byte[] data, List<Column> columns) {
    List<Column> members = items.decode(data);
    items.passFaultsTo(scope);
    if (hasColumn) {
      columns.add(new ListColumn(offsets, new StructColumn(members, items.count()), scope.count()));
    }
  }
}
