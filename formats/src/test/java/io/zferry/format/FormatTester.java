package io.zferry.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.StructColumn;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tries values alone, with NULLs and nested, in every format, against independent readers. */
record FormatTester(Path folder) {
  static ColumnSpec field(String name, ColumnType type) {
    return new ColumnSpec(name, type, "");
  }

  static TableSchema table(ColumnType type) {
    return new TableSchema(List.of(field("v", type)));
  }

  static List<?> rowsOf(List<?> values) {
    return values.stream().map(Collections::singletonList).toList();
  }

  void check(ColumnType type, List<?> values) throws IOException {
    List<ColumnSpec> leaf = List.of(field("v", type));
    ColumnType item =
        ColumnType.struct(List.of(field("v", type), field("l", ColumnType.list(leaf, 3))));
    TableSchema schema =
        new TableSchema(
            List.of(
                field("plain", type),
                field("sparse", type),
                field("absent", type),
                field("grouped", item),
                field("listed", ColumnType.list(List.of(field("v", type), field("s", item)), 3))));
    Random random = new Random(values.size());
    List<Object> rows = new ArrayList<>();
    for (int row = 0; row < Math.max(values.size(), 1200); row++) {
      List<Object> cells = new ArrayList<>();
      cells.add(values.get(row % values.size()));
      cells.add(random.nextBoolean() ? null : cells.get(0));
      cells.add(null);
      cells.add(draw(item, values, random));
      cells.add(draw(schema.columns().get(4).type(), values, random));
      rows.add(cells);
    }
    for (FileFormat format : FileFormat.values()) {
      assertReadsBack(format, schema, rows, write(format, schema, rows));
    }
  }

  void assertReadsBack(FileFormat format, TableSchema schema, List<?> rows, Path file)
      throws IOException {
    assertRows(
        format.name(),
        format == FileFormat.ORC ? OrcRows.read(file) : DuckRows.read(format, schema, file),
        rows);
    if (Pyarrow.isInstalled() && Pyarrow.canRead(format, rows)) {
      assertRows(format + " in pyarrow", Pyarrow.read(schema, file), rows);
    }
  }

  private static void assertRows(String format, List<Object> read, List<?> rows) {
    assertThat(read.size()).as("rows of %s", format).isEqualTo(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      assertThat(read.get(row)).as("%s row %d", format, row).isEqualTo(rows.get(row));
    }
  }

  /** Writes batches of many sizes, an empty one among them. */
  Path write(FileFormat format, TableSchema schema, List<?> rows) throws IOException {
    Path file = Files.createTempFile(folder, "rows", "." + format.extension());
    int[] sizes = {1, 0, 2, 3, 13, 513, 1025};
    try (BatchWriter writer = format.open(schema, Files.newOutputStream(file))) {
      for (int from = 0, turn = 0; from < rows.size(); turn++) {
        int to = Math.min(rows.size(), from + sizes[turn % sizes.length]);
        StructColumn batch = Batches.of(schema, rows.subList(from, to));
        // Selecting makes its structs sparse, as a decoder's overlays are.
        int[] all = IntStream.range(0, batch.size()).toArray();
        writer.write(turn % 2 == 0 ? batch.select(all, all.length) : batch);
        from = to;
      }
    }
    return file;
  }

  private static Object draw(ColumnType type, List<?> values, Random random) {
    if (random.nextInt(5) == 0) {
      return null;
    }
    return switch (type.kind()) {
      case STRUCT -> members(type, values, random);
      case LIST ->
          Stream.generate(() -> members(type, values, random)).limit(random.nextInt(4)).toList();
      default -> values.get(random.nextInt(values.size()));
    };
  }

  private static List<Object> members(ColumnType type, List<?> values, Random random) {
    return type.fields().stream().map(field -> draw(field.type(), values, random)).toList();
  }
}
