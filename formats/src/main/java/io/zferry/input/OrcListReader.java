package io.zferry.input;

import static java.util.Objects.requireNonNull;

import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.batch.StructColumn;
import io.zferry.convert.Converters;
import io.zferry.schema.ColumnType;
import java.io.IOException;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.reader.StripePlanner;
import org.jspecify.annotations.Nullable;

/** A list. An item that is no struct becomes a struct's one member. */
final class OrcListReader extends OrcReader {
  private final OrcReader items;
  private @Nullable IntegerReader lengths;

  OrcListReader(TypeDescription type, OrcReader items) {
    super(type);
    this.items = items;
  }

  @Override
  ColumnType type() {
    return Converters.listOf(items.type());
  }

  @Override
  void start(StripePlanner stripe) throws IOException {
    super.start(stripe);
    lengths = integers(stripe, OrcProto.Stream.Kind.LENGTH, false);
    items.start(stripe);
  }

  @Override
  Column read(int count) throws IOException {
    int present = readNulls(count);
    IntegerReader sizes = requireNonNull(lengths);
    boolean[] nulls = nulls();
    int[] offsets = new int[count + 1];
    for (int row = 0; row < count; row++) {
      offsets[row + 1] = Math.toIntExact(offsets[row] + (nulls[row] ? 0 : sizes.next()));
    }
    Column values = items.read(offsets[count]);
    List<Column> fields = values instanceof StructColumn struct ? struct.fields() : List.of(values);
    Column lists = new ListColumn(offsets, new StructColumn(fields, values.size()), count);
    lists.setNulls(nulls, count - present);
    return lists;
  }
}
