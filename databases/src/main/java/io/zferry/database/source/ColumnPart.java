package io.zferry.database.source;

import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.WideColumn;
import io.zferry.run.table.Changes;
import io.zferry.schema.ColumnNames;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A warehouse column, and what it takes of a source column's values. */
public record ColumnPart(SourceColumn source, Aspect aspect, ColumnSpec spec)
    implements Serializable {
  public static final int MICROSECOND_DIGITS = 6;

  /** A timestamp can hold more than a warehouse's does, and the rest gets columns of its own. */
  public enum Aspect {
    VALUE,
    NANOSECONDS,
    OFFSET
  }

  /** Every column under its own name, and after them the rests of the timestamps. */
  static List<ColumnPart> all(List<SourceColumn> columns) {
    ColumnNames names = new ColumnNames();
    names.claim(Changes.ACTION);
    names.claim(Changes.ORDER);
    List<ColumnPart> parts = new ArrayList<>();
    for (SourceColumn column : columns) {
      String origin = column.name() + " " + column.typeName();
      ColumnSpec spec = new ColumnSpec(names.claim(column.name()), column.type(), origin);
      parts.add(new ColumnPart(column, Aspect.VALUE, spec));
    }
    for (SourceColumn column : columns) {
      if (column.isTimestamp() && column.scale() > MICROSECOND_DIGITS) {
        String name = names.claim(column.name() + "_nanos");
        parts.add(rest(column, Aspect.NANOSECONDS, name, "nanoseconds past the microsecond"));
      }
      if (column.family() == SourceColumn.Family.OFFSET_TIMESTAMP) {
        String name = names.claim(column.name() + "_offset");
        parts.add(rest(column, Aspect.OFFSET, name, "seconds ahead of UTC"));
      }
    }
    return parts;
  }

  private static ColumnPart rest(SourceColumn column, Aspect aspect, String name, String meaning) {
    return new ColumnPart(
        column, aspect, new ColumnSpec(name, ColumnType.INTEGER, column.name() + ": " + meaning));
  }

  public static TableSchema schema(List<ColumnPart> parts) {
    return new TableSchema(parts.stream().map(ColumnPart::spec).toList());
  }

  public Column newColumn() {
    return switch (spec.type().kind()) {
      case WIDE_DECIMAL -> new WideColumn();
      case DOUBLE -> new DoubleColumn();
      case TEXT, BYTES -> new BytesColumn();
      default -> new LongColumn();
    };
  }
}
