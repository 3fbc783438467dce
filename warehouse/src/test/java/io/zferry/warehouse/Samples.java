package io.zferry.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.BytesColumn;
import io.zferry.batch.Column;
import io.zferry.batch.DoubleColumn;
import io.zferry.batch.ListColumn;
import io.zferry.batch.LongColumn;
import io.zferry.batch.StructColumn;
import io.zferry.batch.WideColumn;
import io.zferry.format.FileFormat;
import io.zferry.run.stats.TableStats;
import io.zferry.run.stats.TableStats.ColumnStats;
import io.zferry.run.table.TableTarget;
import io.zferry.run.table.TableTarget.Mode;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Schemas, and files made from rows of plain values. A struct is a list of its members. */
final class Samples {
  static final ColumnSpec ID = column("ID", ColumnType.INTEGER);
  static final ColumnSpec AMOUNT = column("AMOUNT", ColumnType.decimal(9, 2));
  static final ColumnSpec NOTE = column("NOTE", ColumnType.TEXT);
  static final TableSchema LEDGER = schema(ID, AMOUNT);

  private Samples() {}

  static ColumnSpec column(String name, ColumnType type) {
    return new ColumnSpec(name, type, name + "'s picture");
  }

  static ColumnSpec struct(String name, ColumnSpec... members) {
    return column(name, ColumnType.struct(List.of(members)));
  }

  static ColumnSpec list(String name, ColumnSpec... members) {
    return column(name, ColumnType.list(List.of(members), 9));
  }

  static TableSchema schema(ColumnSpec... columns) {
    return new TableSchema(List.of(columns));
  }

  static TableTarget target(String name, Mode mode) {
    return new TableTarget(name, mode, false, null, List.of());
  }

  static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  /** The rows of {@link #LEDGER} with these ids, each for 1.25. */
  static List<List<Object>> entries(int... ids) {
    return IntStream.of(ids).mapToObj(id -> row(id, "1.25")).toList();
  }

  static byte[] file(FileFormat format, TableSchema schema, List<List<Object>> rows) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (BatchWriter writer = format.open(schema, bytes)) {
      writer.write((StructColumn) filled(ColumnType.struct(schema.columns()), rows));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static TableStats stats(TableSchema schema, List<List<Object>> rows) {
    List<ColumnStats> columns = new ArrayList<>();
    addTotals("", schema.columns(), rows, columns);
    return new TableStats("", rows.size(), null, List.of(), columns);
  }

  private static void addTotals(
      String prefix, List<ColumnSpec> columns, List<?> rows, List<ColumnStats> totals) {
    for (int i = 0; i < columns.size(); i++) {
      ColumnSpec column = columns.get(i);
      List<?> values = members(rows, i);
      if (column.type().kind() == ColumnType.Kind.STRUCT) {
        addTotals(prefix + column.name() + ".", column.type().fields(), values, totals);
      } else if (column.type().kind() == ColumnType.Kind.LIST) {
        List<?> items =
            values.stream()
                .filter(Objects::nonNull)
                .flatMap(list -> ((List<?>) list).stream())
                .toList();
        addTotals(prefix + column.name() + ".", column.type().fields(), items, totals);
      } else if (column.type().isExactNumber()) {
        BigDecimal total =
            values.stream()
                .filter(Objects::nonNull)
                .map(value -> new BigDecimal(value.toString()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        totals.add(new ColumnStats(prefix + column.name(), 0, 0, total));
      }
    }
  }

  private static List<?> members(List<?> rows, int index) {
    return rows.stream().map(row -> row == null ? null : ((List<?>) row).get(index)).toList();
  }

  private static Column filled(ColumnType type, List<?> values) {
    Column column =
        switch (type.kind()) {
          case STRUCT ->
              new StructColumn(
                  IntStream.range(0, type.fields().size())
                      .mapToObj(i -> filled(type.fields().get(i).type(), members(values, i)))
                      .toList(),
                  values.size());
          case LIST -> lists(type, values);
          case TEXT, BYTES -> new BytesColumn();
          case DOUBLE -> new DoubleColumn();
          case WIDE_DECIMAL -> new WideColumn();
          default -> new LongColumn();
        };
    column.reset(values.size());
    int used = 0;
    for (int row = 0; row < values.size(); row++) {
      if (values.get(row) == null) {
        column.setNull(row);
      } else if (column instanceof BytesColumn bytes) {
        byte[] text = values.get(row).toString().getBytes(UTF_8);
        System.arraycopy(text, 0, bytes.reserve(used + text.length), used, text.length);
        bytes.starts()[row] = used;
        bytes.lengths()[row] = text.length;
        used += text.length;
      } else if (!type.isNested()) {
        setNumber(column, row, type, values.get(row).toString());
      }
    }
    return column;
  }

  private static Column lists(ColumnType type, List<?> values) {
    int[] offsets = new int[values.size() + 1];
    List<Object> items = new ArrayList<>();
    for (int row = 0; row < values.size(); row++) {
      items.addAll(values.get(row) == null ? List.of() : (List<?>) values.get(row));
      offsets[row + 1] = items.size();
    }
    return new ListColumn(
        offsets, (StructColumn) filled(ColumnType.struct(type.fields()), items), values.size());
  }

  private static void setNumber(Column column, int row, ColumnType type, String text) {
    if (column instanceof DoubleColumn doubles) {
      doubles.values()[row] = Double.parseDouble(text);
    } else if (column instanceof WideColumn wide) {
      BigInteger unscaled = new BigDecimal(text).setScale(type.scale()).unscaledValue();
      wide.high()[row] = unscaled.shiftRight(64).longValue();
      wide.low()[row] = unscaled.longValue();
    } else {
      ((LongColumn) column).values()[row] =
          switch (type.kind()) {
            case DATE -> LocalDate.parse(text).toEpochDay();
            case TIMESTAMP -> {
              LocalDateTime time = LocalDateTime.parse(text);
              yield time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.getNano() / 1000;
            }
            default -> new BigDecimal(text).movePointRight(type.scale()).longValueExact();
          };
    }
  }
}
