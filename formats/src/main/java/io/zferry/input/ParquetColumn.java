package io.zferry.input;

import io.zferry.batch.Column;
import io.zferry.batch.ListColumn;
import io.zferry.batch.StructColumn;
import io.zferry.convert.Converters;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** A column of a Parquet file. The shape of a struct or list is told by its first leaf's levels. */
final class ParquetColumn {
  private final ColumnSpec spec;
  private final Place place;
  private final List<ParquetColumn> members;
  private final ParquetLeaf leaf;

  /**
   * Where a column lies in the file's schema.
   *
   * @param rowLevel the least definition level at which the column has a row
   * @param definition the level at which it is not NULL
   */
  private record Place(
      RowFile file, List<String> path, int rowLevel, int definition, int repetition) {
    Place inside(Type field) {
      List<String> longer = Stream.concat(path.stream(), Stream.of(field.getName())).toList();
      return switch (field.getRepetition()) {
        case REQUIRED -> new Place(file, longer, rowLevel, definition, repetition);
        case OPTIONAL -> new Place(file, longer, rowLevel, definition + 1, repetition);
        case REPEATED -> new Place(file, longer, definition + 1, definition + 1, repetition + 1);
      };
    }

    /** The members of a struct have rows only where it is not NULL. */
    Place present() {
      return new Place(file, path, definition, definition, repetition);
    }
  }

  private ParquetColumn(String name, PrimitiveType field, Place place) {
    this.place = place;
    ParquetValues values = new ParquetValues(field, place.file);
    ColumnDescriptor column =
        new ColumnDescriptor(
            place.path.toArray(String[]::new), field, place.repetition, place.definition);
    members = List.of();
    leaf = new ParquetLeaf(column, place.rowLevel, values);
    spec = new ColumnSpec(name, values.type(), "");
  }

  private ParquetColumn(String name, boolean list, List<ParquetColumn> members, Place place) {
    this.place = place;
    this.members = members;
    leaf = members.get(0).leaf;
    spec =
        new ColumnSpec(
            name,
            list ? ColumnType.list(specs(members), 0) : ColumnType.struct(specs(members)),
            "");
  }

  private static ParquetColumn column(String name, Type field, Place place) {
    if (field.isPrimitive()) {
      return new ParquetColumn(name, field.asPrimitiveType(), place);
    } else if (!isList(field)) {
      return new ParquetColumn(name, false, members(field.asGroupType(), place.present()), place);
    }
    Type repeated = field.asGroupType().getType(0);
    Place item = place.inside(repeated);
    if (isItem(repeated, field.getName())) {
      return new ParquetColumn(name, true, items(repeated, item), place);
    }
    Type element = repeated.asGroupType().getType(0);
    return new ParquetColumn(name, true, items(element, item.inside(element)), place);
  }

  static List<ParquetColumn> of(MessageType schema, RowFile file) {
    return members(schema, new Place(file, List.of(), 0, 0, 0));
  }

  static List<ColumnSpec> specs(List<ParquetColumn> columns) {
    return columns.stream().map(column -> column.spec).toList();
  }

  /** A repeated member is a list with no group around it, as Protocol Buffers have them. */
  private static List<ParquetColumn> members(GroupType group, Place place) {
    if (group.getLogicalTypeAnnotation() != null) {
      throw place.file.unsupported(group.getName(), group.getLogicalTypeAnnotation().toString());
    }
    return group.getFields().stream()
        .map(
            field ->
                field.isRepetition(Type.Repetition.REPEATED)
                    ? new ParquetColumn(
                        field.getName(), true, items(field, place.inside(field)), place)
                    : column(field.getName(), field, place.inside(field)))
        .toList();
  }

  private static List<ParquetColumn> items(Type item, Place place) {
    return item.isPrimitive() || isList(item)
        ? List.of(column(Converters.ITEM, item, place))
        : members(item.asGroupType(), place);
  }

  private static boolean isList(Type field) {
    return LogicalTypeAnnotation.listType().equals(field.getLogicalTypeAnnotation())
        && field.asGroupType().getFieldCount() == 1
        && field.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED);
  }

  /** Whether a list has two levels, as Avro's writer gives it, by the format's rules for those. */
  private static boolean isItem(Type repeated, String list) {
    return !(repeated instanceof GroupType group)
        || group.getFieldCount() != 1
        || group.getType(0).isRepetition(Type.Repetition.REPEATED)
        || group.getName().equals("array")
        || group.getName().equals(list + "_tuple");
  }

  Stream<ParquetLeaf> leaves() {
    return members.isEmpty() ? Stream.of(leaf) : members.stream().flatMap(ParquetColumn::leaves);
  }

  /** Reads the values that some columns have in the next rows of the file. */
  static StructColumn read(List<ParquetColumn> columns, int rows) throws IOException {
    List<Column> fields = new ArrayList<>(columns.size());
    for (ParquetColumn column : columns) {
      fields.add(column.read(rows));
      if (fields.get(fields.size() - 1).size() != fields.get(0).size()) {
        throw new IOException(
            "the levels of " + column.spec.name() + " disagree with its neighbours'");
      }
    }
    return new StructColumn(fields, fields.get(0).size());
  }

  private Column read(int rows) throws IOException {
    if (members.isEmpty()) {
      return leaf.read(rows);
    }
    StructColumn inner = read(members, rows);
    boolean[] nulls = new boolean[leaf.count];
    int count = 0;
    int nullCount = 0;
    for (int at = 0; at < leaf.count; at++) {
      if (startsRow(at)) {
        nulls[count] = leaf.definitions[at] < place.definition;
        nullCount += nulls[count++] ? 1 : 0;
      }
    }
    if (spec.type().kind() == ColumnType.Kind.STRUCT) {
      return inner.spread(nulls, count);
    }
    Column lists = list(inner);
    lists.setNulls(nulls, nullCount);
    return lists;
  }

  private boolean startsRow(int at) {
    return leaf.repetitions[at] <= place.repetition && leaf.definitions[at] >= place.rowLevel;
  }

  private Column list(StructColumn items) {
    int[] offsets = new int[leaf.count + 1];
    int lists = 0;
    int item = 0;
    for (int at = 0; at < leaf.count; at++) {
      lists += startsRow(at) ? 1 : 0;
      boolean startsItem =
          leaf.repetitions[at] <= place.repetition + 1 && leaf.definitions[at] > place.definition;
      item += startsItem ? 1 : 0;
      offsets[lists] = item;
    }
    return new ListColumn(offsets, items, lists);
  }
}
